import type { Log } from "@homeward/base";
import type { AgentListener, AgentUpdate } from "../agents/agent.ts";
import { logFailure } from "../log-failure.ts";
import { isPiece } from "../store/message-pieces.ts";
import type { Store } from "../store/store.ts";
import { boundedJson } from "./bounded-json.ts";
import type { LiveSessions } from "./live-sessions.ts";
import type { Permissions } from "./permissions.ts";

interface ListenerOptions {
  store: Store;
  lives: LiveSessions;
  permissions: Permissions;
  log: Log;
}

/** Takes what a session's agent says to the transcript, the running turn and the permissions. */
export function listenTo(
  sessionId: string,
  { store, lives, permissions, log }: ListenerOptions,
): AgentListener {
  function hear(update: AgentUpdate): void {
    // No client offers an agent's commands, and the list can be 200 KB at every wake.
    if (update.sessionUpdate === "available_commands_update") return;
    const running = lives.get(sessionId)?.running;
    const promptId = running?.turn.id;
    const data = boundedJson({ update });
    if (data !== undefined) {
      // The write waits, and should not keep a huge update in memory meanwhile.
      const isText = isPiece(update);
      store.writeBehind.add(data.length, () =>
        isText
          ? store.transcript.appendPiece(sessionId, data, promptId)
          : store.transcript.appendJson(sessionId, "session_update", data, promptId),
      );
    }
    running?.hear(update);
  }

  return {
    update(update) {
      logFailure(log, "An agent's update could not be read", () => hear(update));
    },
    requestPermission: (request) => permissions.ask(sessionId, request),
    exited: (cause) => log.warn({ sessionId, cause }, "An agent ended by itself"),
  };
}
