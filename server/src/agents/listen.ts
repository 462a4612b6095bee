import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import { askPermission } from "../permissions/permissions.ts";
import type { AgentListener, AgentUpdate } from "../ports.ts";
import { boundedJson } from "../transcript/bounded-json.ts";

/** Takes what a session's agent says to the transcript, the running turn and the permissions. */
export function listenTo(core: Core, sessionId: string): AgentListener {
  function hear(update: AgentUpdate): void {
    // No client offers an agent's commands, and the list can be 200 KB at every wake.
    if (update.sessionUpdate === "available_commands_update") return;
    const running = core.live.get(sessionId)?.running;
    const promptId = running?.turn.id;
    const data = boundedJson({ update });
    if (data !== undefined) {
      core.writeBehind.add(data.length, () =>
        core.transcript.appendJson(sessionId, "session_update", data, promptId),
      );
    }
    running?.hear(update);
  }

  return {
    update(update) {
      logFailure(core.log, "An agent's update could not be read", () => hear(update));
    },
    requestPermission: (request) => askPermission(core, sessionId, request),
    exited: (cause) => core.log.warn({ sessionId, cause }, "An agent ended by itself"),
  };
}
