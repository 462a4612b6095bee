import { describeError, isStorageError } from "@homeward/base";
import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import type { Agent } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../sessions/session.ts";
import { storageRefusal } from "../store/storage-refusal.ts";
import { listenTo } from "./listen.ts";

/**
 * The session's agent, holding its conversation. A refusal says whether it is reversible. With
 * `unlessHeld`, a conversation that turns out to be in a person's hands is refused as `session_busy`.
 */
export function wakeAgent(
  core: Core,
  session: Session,
  { unlessHeld = false }: { unlessHeld?: boolean } = {},
): Promise<Agent> {
  return startAgent(core, session, async (agent) => {
    await core.hooks.beforeRestore(session, agent);
    const held = unlessHeld ? core.hooks.heldFor(session.id) : undefined;
    if (held !== undefined) throw new Refusal("session_busy", held);
    await restore(core, session.id, agent);
    core.hooks.afterRestore(session);
  });
}

export async function startAgent(
  core: Core,
  session: Pick<Session, "id" | "agent" | "cwd">,
  prepare: (agent: Agent) => Promise<void>,
): Promise<Agent> {
  if (!core.pool.has(session.id) && core.pool.isFull()) evictStalled(core);
  try {
    return await core.pool.wake({
      sessionId: session.id,
      name: session.agent,
      cwd: session.cwd,
      listener: listenTo(core, session.id),
      prepare,
      released: () => core.defer(() => offerPlace(core)),
      closed: () => noteClosed(core, session.id),
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (isStorageError(error)) throw storageRefusal(error);
    throw new Refusal(
      "agent_unavailable",
      `The agent ${session.agent} could not start: ${describeError(error)}. ` +
        "Run homeward doctor to check it.",
    );
  }
}

async function restore(core: Core, sessionId: string, agent: Agent): Promise<void> {
  const { agentSessionId, history, agent: name } = core.sessions.require(sessionId);
  const result = await agent.restore(agentSessionId).catch((error: unknown) => {
    // Most agents store nothing before the first turn, and each has its own way to say so.
    if (history === "none") return { outcome: "lost", cause: describeError(error) } as const;
    throw error;
  });
  if (result.outcome === "restored") return;
  if (history === "kept") {
    throw new Refusal(
      "session_not_found",
      `The agent ${name} cannot restore this session: ${result.cause}. Start a new session.`,
    );
  }
  core.sessions.setAgentSession(sessionId, await agent.create());
}

/** Silence can be a long build, so a silent agent is left alone until its place is needed. */
function evictStalled(core: Core): void {
  const stalled = core.live.values().find((live) => live.running?.isStalled());
  stalled?.running?.abandon({
    state: "failed",
    error: "The agent was silent for an hour, and was ended to make room for another session.",
  });
}

function offerPlace(core: Core): void {
  const next = core.live.values().find((live) => live.waiting?.forPlace);
  next?.waiting?.retryNow();
}

function noteClosed(core: Core, sessionId: string): void {
  logFailure(core.log, "The end of an agent could not be noted", () => {
    const session = core.sessions.find(sessionId);
    if (session !== undefined) core.hooks.agentClosed(session);
  });
}
