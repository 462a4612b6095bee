# The reference daemon. It reads its secrets from $TOKEN and $RELAY_CREDENTIAL.
start: >
  exec "${PYTHON:-python3}" -B daemon.py
  --port "$PORT" --data "$DATA_DIR" --workspace "$WORKSPACE" --agent "$AGENT_COMMAND"
breakCatalog: mv "$WORKSPACE" "$WORKSPACE.away"
healCatalog: mv "$WORKSPACE.away" "$WORKSPACE"
maxLiveSessions: 8
