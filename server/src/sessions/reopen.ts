import type { Workspaces } from "../checkout/workspaces.ts";
import { Refusal } from "../refusal.ts";
import type { Store } from "../store/store.ts";
import type { Terminals } from "../terminals/terminals.ts";

interface ReopenOptions {
  store: Store;
  workspaces: Workspaces;
  terminals: Terminals;
}

/** Where, and under which id, the agent's own program finds a session that nobody else holds. */
export async function prepareReopening(
  { store, workspaces, terminals }: ReopenOptions,
  sessionId: string,
): Promise<{ conversationId: string; cwd: string }> {
  await workspaces.checkDirectory(store.sessions.require(sessionId));
  await terminals.refresh();
  const { agentSessionId: conversationId, cwd, history } = store.sessions.require(sessionId);
  if (store.terminals.isOpen(conversationId))
    throw new Refusal("session_busy", "The session is open in a terminal already.");
  const attach = `homeward attach ${sessionId}`;
  if (store.turns.next(sessionId)?.state === "running") {
    const message = `A turn is running. Let it end, or /cancel it with: ${attach}`;
    throw new Refusal("session_busy", message);
  }
  if (history === "none") {
    const message = `The session has had no turn, so its agent has stored nothing. Prompt it with: ${attach}`;
    throw new Refusal("no_conversation", message);
  }
  return { conversationId, cwd: store.terminals.find(conversationId)?.movedFrom ?? cwd };
}
