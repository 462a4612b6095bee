# Qwen Code's daemon, with `qwen` on the PATH. Its agent is built in, so it gets the loopback model.
start: |
  mkdir -p "$DATA_DIR/.qwen"
  cp settings.json "$DATA_DIR/.qwen/"
  export HOME="$DATA_DIR" QWEN_HOME="$DATA_DIR/.qwen" QWEN_SERVER_TOKEN="$TOKEN"
  export OPENAI_BASE_URL="$MODEL_URL" OPENAI_API_KEY=loopback OPENAI_MODEL=loopback
  export NO_BROWSER=1 NO_PROXY=127.0.0.1 QWEN_SESSION_PR_REFRESH_MINUTES=0
  export QWEN_USAGE_STATISTICS_ENABLED=false QWEN_TELEMETRY_ENABLED=false
  cd "$WORKSPACE"
  exec qwen serve --port "$PORT" --hostname 127.0.0.1 --no-web --require-auth \
    --workspace "$WORKSPACE" --max-sessions 4 --initialize-timeout-ms 60000
maxLiveSessions: 4
