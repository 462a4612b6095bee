import { tmpdir } from "node:os";
import { quoteForShell } from "@homeward/base";
import type { Driver } from "./driver-file.ts";

const MAX_LIVE_SESSIONS = 8;

/** Homeward itself reads these variables from its environment. */
const CONFIG = JSON.stringify({
  agents: { scripted: { command: "$AGENT_COMMAND" } },
  defaultAgent: "scripted",
  workspaces: [
    { cwd: "$WORKSPACE", trusted: true },
    { cwd: "$UNTRUSTED_WORKSPACE", trusted: false },
  ],
  maxLiveSessions: MAX_LIVE_SESSIONS,
});

/** The driver for our own daemon. `homeward` is the command line that runs the `homeward` command. */
export function homewardDriver(homeward: string[]): Driver {
  return {
    directory: tmpdir(),
    start: `
      printf '%s' ${quoteForShell(CONFIG)} > "$DATA_DIR/config.yaml"
      export HOMEWARD_TOKEN="$TOKEN" HOMEWARD_RELAY_CREDENTIAL="$RELAY_CREDENTIAL"
      exec ${homeward.map(quoteForShell).join(" ")} serve --home "$DATA_DIR" --port "$PORT"`,
    breakCatalog: 'mv "$WORKSPACE" "$WORKSPACE.away"',
    healCatalog: 'mv "$WORKSPACE.away" "$WORKSPACE"',
    maxLiveSessions: MAX_LIVE_SESSIONS,
  };
}
