import { describeError, isStorageError, type Log } from "@homeward/base";
import { type Agent, type AgentListener, ChoiceError, ModelError } from "../agents/agent.ts";
import { type AgentPool, StartCalledOff } from "../agents/pool.ts";
import { choiceRefused } from "../agents/roster.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import { logFailure } from "../log-failure.ts";
import { Refusal, type RefusalCode, storageRefusal } from "../refusal.ts";
import type { HoldStore } from "../store/hold-store.ts";
import type { Session } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";
import type { TerminalStore } from "../store/terminal-store.ts";
import type { Failure } from "../store/turn.ts";
import { placeHold, type ShownHold, showHold } from "./holds.ts";
import { type LiveSessions, offerPlace } from "./live-sessions.ts";
import { failureOf } from "./turn-end.ts";

/** A wake that failed for a cause that another try would meet too. */
export class HeldRefusal extends Refusal {
  readonly failure: Failure;

  constructor(code: RefusalCode, failure: Failure, hold: ShownHold | undefined) {
    super(code, failure.error, hold);
    this.failure = failure;
  }
}

/** Gets a session its agent. A refusal says whether it is reversible. */
export interface Waker {
  /**
   * The session's agent, holding its conversation. With `unlessHeld`, a conversation that turns out
   * to be in a person's hands is refused as `session_busy`.
   */
  wake(session: Session, how?: { unlessHeld?: boolean }): Promise<Agent>;
  /** An agent to which `prepare` gives its conversation. */
  start(
    session: Pick<Session, "id" | "agent" | "cwd" | "settings">,
    prepare: (agent: Agent) => Promise<void>,
  ): Promise<Agent>;
}

interface WakerOptions {
  sessions: SessionStore;
  holds: HoldStore;
  terminals: TerminalStore;
  /** Brings `terminals` up to date with the reports that were missed. */
  catchUp: () => Promise<void>;
  lives: LiveSessions;
  pool: AgentPool;
  checkout: CheckoutGuard;
  listenerFor: (sessionId: string) => AgentListener;
  agentEnded: (sessionId: string, agent: Agent, why: string | undefined) => void;
  defer: (work: () => void) => void;
  log: Log;
}

export function createWaker(options: WakerOptions): Waker {
  const { sessions, holds, terminals, lives, pool, checkout, listenerFor, defer, log } = options;

  function checkNotInTerminal({ agentSessionId }: Session): void {
    if (terminals.isOpen(agentSessionId))
      throw new Refusal("session_busy", "The session is open in a terminal. Quit it there first.");
  }

  async function wake(
    session: Session,
    { unlessHeld = false }: { unlessHeld?: boolean } = {},
  ): Promise<Agent> {
    checkNotInTerminal(session);
    return start(session, async (agent) => {
      await checkout.beforeRestore(session, agent);
      await options.catchUp();
      checkNotInTerminal(session);
      const held = unlessHeld ? checkout.heldFor(session.id) : undefined;
      if (held !== undefined) throw new Refusal("session_busy", held);
      await restore(session.id, agent);
      sessions.setSettings(session.id, agent.settings?.());
      sessions.setStartFailure(session.id, undefined);
      checkout.noteOwnUse(session);
    });
  }

  async function start(
    session: Pick<Session, "id" | "agent" | "cwd" | "settings">,
    prepare: (agent: Agent) => Promise<void>,
  ): Promise<Agent> {
    if (!pool.has(session.id) && pool.isFull()) evictStalled();
    try {
      return await pool.wake({
        sessionId: session.id,
        name: session.agent,
        cwd: session.cwd,
        choice: session.settings?.chosen,
        listener: listenerFor(session.id),
        prepare,
        waitsForPerson: () => (lives.get(session.id)?.permissions.size ?? 0) > 0,
        released(agent, why) {
          if (agent !== undefined) options.agentEnded(session.id, agent, why);
          defer(() => offerPlace(lives));
        },
        closed: () => noteClosed(session.id),
      });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (isStorageError(error)) throw storageRefusal(error);
      if (error instanceof ModelError)
        throw refuseAndHold("agent_unavailable", session, failureOf(error, session.agent));
      const isRefused = error instanceof ChoiceError;
      if (isRefused && !sessions.find(session.id)) throw choiceRefused(session.agent, error);
      const remedy = isRefused
        ? `Choose another with --mode or --model: homeward follow --session ${session.id}`
        : "Run homeward doctor to check it.";
      const message = `The agent ${session.agent} could not start: ${describeError(error)}. ${remedy}`;
      // Whoever is refused may be a channel, and then no person has seen why.
      if (!(error instanceof StartCalledOff))
        logFailure(log, "A failed start could not be noted", () =>
          sessions.setStartFailure(session.id, message),
        );
      throw new Refusal("agent_unavailable", message);
    }
  }

  async function restore(sessionId: string, agent: Agent): Promise<void> {
    const session = sessions.require(sessionId);
    const { agentSessionId, history, agent: name } = session;
    const result = await agent.restore(agentSessionId).catch((error: unknown) => {
      // Most agents store nothing before the first turn, and each has its own way to say so.
      if (history === "none" && !(error instanceof ModelError || error instanceof ChoiceError))
        return { outcome: "lost", cause: describeError(error) } as const;
      throw error;
    });
    if (result.outcome === "restored") {
      const hold = holds
        .list()
        .find(({ scope, name }) => scope === "session" && name === sessionId);
      if (hold?.cause === "lost_history") holds.remove(hold);
      return;
    }
    if (history === "kept") {
      const error =
        `The agent ${name} cannot restore this session: ${result.cause}. ` +
        `To go on with its branch and pull requests in a new conversation, run: homeward fresh ${sessionId}`;
      throw refuseAndHold("session_not_found", session, { cause: "lost_history", error });
    }
    sessions.setAgentSession(sessionId, await agent.create());
  }

  function refuseAndHold(
    code: RefusalCode,
    session: Pick<Session, "id" | "agent">,
    failure: Failure,
  ): Refusal {
    // Nothing waits for a session that could not even be made.
    const hold = sessions.find(session.id) && placeHold(holds, session, failure);
    return new HeldRefusal(code, { ...failure, retryAt: hold?.retryAt }, hold && showHold(hold));
  }

  /** Silence can be a long build, so a silent agent is left alone until its place is needed. */
  function evictStalled(): void {
    const stalled = lives
      .values()
      .find((live) => live.running?.isSilent() && live.permissions.size === 0);
    stalled?.running?.abandon({
      state: "failed",
      cause: "unknown",
      error: "The agent was silent for an hour, and was ended to make room for another session.",
    });
  }

  function noteClosed(sessionId: string): void {
    logFailure(log, "The end of an agent could not be noted", () => {
      const session = sessions.find(sessionId);
      if (session !== undefined) checkout.agentClosed(session);
    });
  }

  return { wake, start };
}
