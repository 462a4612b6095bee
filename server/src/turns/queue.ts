import { type Clock, describeError, type Log } from "@homeward/base";
import type { AgentPool } from "../agents/pool.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import type { Workspaces } from "../checkout/workspaces.ts";
import { MAX_WAKE_ATTEMPTS, QUEUE_RETRY_MS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import type { Turn } from "../store/turn.ts";
import { hasWork } from "./background-turn.ts";
import { holdOn } from "./holds.ts";
import type { LiveSession, LiveSessions } from "./live-sessions.ts";
import { recordInterruption, storeLastEnd } from "./record-turn.ts";
import type { TurnRunner } from "./turn-runner.ts";
import { HeldRefusal, type Waker } from "./waker.ts";

export type Step =
  | { next: "go-on" | "rest" }
  /** With no reason, the wait is in the ordinary course of things. */
  | { next: "wait"; reason: string | undefined; forPlace?: true }
  | { next: "run"; turn: Turn };

export const GO_ON: Step = { next: "go-on" };

/** The user's terminal. Where it gives no step, the queue goes on as for any session. */
export interface TerminalHost {
  /** Stores the reports that were missed, such as that a session was reopened, or else rejects. */
  catchUp(): Promise<void>;
  /** The session is open in a terminal, or has been. Nothing else is asked of one that has not. */
  knows(session: Session): boolean;
  /** Comes first: a turn that a terminal was handed is neither cut short by a restart, nor ours to run. */
  takeStep(session: Session): Promise<Step | undefined>;
  take(session: Session, turn: Turn): Promise<Step | undefined>;
  /** Whether a refused wake shows that a terminal has the session, though no hook has said so. */
  isReopened(session: Session, refusal: Refusal): boolean;
}

export interface TurnQueue {
  /**
   * Runs the session's turns one at a time, and closes it once it has neither turns nor clients. Each
   * step starts from what is stored, so recovery from a crash or a failed write is just another step.
   */
  advance(live: LiveSession): void;
}

interface TurnQueueOptions {
  store: Store;
  lives: LiveSessions;
  pool: AgentPool;
  workspaces: Workspaces;
  checkout: CheckoutGuard;
  waker: Waker;
  runner: TurnRunner;
  terminals: TerminalHost;
  clock: Clock;
  log: Log;
}

export function createTurnQueue(options: TurnQueueOptions): TurnQueue {
  const { store, lives, pool, workspaces, checkout, waker, runner, terminals, clock, log } =
    options;

  function advance(live: LiveSession): void {
    if (!lives.isCurrent(live)) return;
    live.running?.nudge();
    const wasAtRest = live.queue === "at-rest";
    live.queue = "again";
    if (wasAtRest) work(live);
  }

  async function work(live: LiveSession): Promise<void> {
    const last = live.waiting;
    live.waiting?.cancelRetry();
    live.waiting = undefined;
    let step = GO_ON;
    while (lives.isCurrent(live) && (step.next === "go-on" || live.queue === "again")) {
      live.queue = "advancing";
      step = await takeStep(live).catch((error: unknown) => ({
        next: "wait",
        reason: `The turn cannot go on for now: ${describeError(error)}`,
      }));
    }
    live.queue = "at-rest";
    if (!lives.isCurrent(live)) return;
    store.catalog.changed(live.id);
    if (step.next !== "wait") return;
    const { reason, forPlace = false } = step;
    const sinceMs = last && reason === last.reason ? last.sinceMs : clock.now();
    if (reason !== undefined && reason !== last?.reason)
      log.warn({ sessionId: live.id, reason }, "A turn has to wait");
    const retryNow = (): void => advance(live);
    const cancelRetry = clock.after(QUEUE_RETRY_MS, retryNow);
    live.waiting = { reason, sinceMs, forPlace, retryNow, cancelRetry };
  }

  /** Does the next thing that the session's queue needs. A throw means: try this step again later. */
  async function takeStep(live: LiveSession): Promise<Step> {
    storeLastEnd(store, live);
    const session = store.sessions.require(live.id);
    if (session.turnEndedAt !== undefined) {
      await runner.followUp(session);
      return GO_ON;
    }
    await terminals.catchUp();
    const isHooked = terminals.knows(session);
    const step = isHooked ? await terminals.takeStep(session) : undefined;
    if (step !== undefined || !lives.isCurrent(live)) return step ?? GO_ON;
    const first = store.turns.next(live.id);
    if (first === undefined) {
      // The prompt for which the wait was broken off has left the queue without running.
      if (hasWork(live.worker?.agent.background?.read())) {
        await runner.waitForWork(live);
        return GO_ON;
      }
      if (live.clients.size === 0) lives.end(live);
      return { next: "rest" };
    }
    if (first.state === "running" || first.background) {
      store.writeBehind.commit(() => recordInterruption(store, first));
      return GO_ON;
    }
    // It was queued before the hold began. Its sender can tell later whether it is still news.
    const hold =
      first.relayed && first.attempts === 0 && holdOn(session, store.holds.list(), clock.now());
    if (hold && first.position <= hold.lastTurn) {
      const { cause, message: error, retryAt } = hold;
      live.unrecorded = { turn: first, end: { state: "failed", cause, error, retryAt } };
      return GO_ON;
    }
    const taken = isHooked ? await terminals.take(session, first) : undefined;
    if (taken !== undefined && taken.next !== "run") return taken;
    return runNext(live, session, taken?.turn ?? first);
  }

  async function runNext(live: LiveSession, session: Session, first: Turn): Promise<Step> {
    let turn = first;
    try {
      if (!pool.has(live.id)) await workspaces.checkDirectory(session);
      const held = first.relayed ? await checkout.holdReason(session) : undefined;
      const stale = pool.has(live.id) && (await checkout.takenOver(session));
      if (!lives.isCurrent(live)) return GO_ON;
      if (stale) pool.sleep(live.id, "Another program has written to its conversation.");
      if (held !== undefined) {
        // The checkout is the person's, so what they type themselves need not wait for it.
        const typed = store.turns.nextTyped(live.id);
        if (typed === undefined) return holdBack(live, held);
        turn = typed;
      }
      if (turn.relayed && !pool.has(live.id)) {
        // A start takes seconds, in which the person may take the checkout.
        await waker.wake(session, { unlessHeld: true });
        if ((await checkout.holdReason(session)) || !lives.isCurrent(live)) return GO_ON;
      }
      const agent = await waker.wake(session, { unlessHeld: turn.relayed });
      if (lives.isCurrent(live) && isQueued(turn)) await runner.run(live, { session, turn, agent });
      return GO_ON;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const isTaken = error.code === "session_busy" || terminals.isReopened(session, error);
      return isTaken || !isQueued(turn) ? GO_ON : afterFailedWake(live, turn, error);
    }
  }

  /** A turn can be withdrawn while its agent starts. */
  function isQueued({ sessionId, id }: Turn): boolean {
    return store.turns.find(sessionId, id)?.state === "queued";
  }

  /** A hold can last for days, so it takes no place among the live agents. */
  function holdBack(live: LiveSession, reason: string): Step {
    pool.sleep(live.id, reason);
    return { next: "wait", reason };
  }

  return { advance };
}

/** Only tries that were really made count, so neither a wait for room nor a day asleep fails a turn. */
function afterFailedWake(live: LiveSession, turn: Turn, refusal: Refusal): Step {
  const reason = refusal.message;
  if (refusal.code === "session_limit_exceeded") return { next: "wait", reason, forPlace: true };
  if (refusal.code !== "storage_unavailable") live.failedWakes += 1;
  const failure = refusal instanceof HeldRefusal ? refusal.failure : undefined;
  const mayPass = refusal.reversible && failure === undefined;
  if (mayPass && live.failedWakes < MAX_WAKE_ATTEMPTS) return { next: "wait", reason };
  live.failedWakes = 0;
  live.unrecorded = { turn, end: { state: "failed", cause: "unknown", error: reason, ...failure } };
  return GO_ON;
}
