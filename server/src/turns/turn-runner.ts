import type { Clock, Log } from "@homeward/base";
import type { Agent } from "../agents/agent.ts";
import type { ToolCall } from "../agents/dialects/dialect.ts";
import { plain } from "../agents/dialects/plain.ts";
import type { AgentPool } from "../agents/pool.ts";
import type { AutoBinder } from "../bindings/auto-binder.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import type { Files } from "../machine/files.ts";
import { logFailure } from "../promises.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { type Turn, type TurnEnd, textOf } from "../store/turn.ts";
import { type LiveSession, withdrawPermissions } from "./live-sessions.ts";
import { createOpenCalls, type HeardCall } from "./open-calls.ts";
import { PARKED_NOTICE, unpark } from "./permission-waits.ts";
import { createCallRecorder, type ToolCallMoment } from "./record-call.ts";
import { recordRequeue, recordStart } from "./record-turn.ts";
import { createRunningTurn } from "./running-turn.ts";

/** Gives a queued turn to the session's agent, and resolves once the turn is over. */
export type TurnRunner = (
  live: LiveSession,
  work: { session: Session; turn: Turn; agent: Agent },
) => Promise<void>;

interface TurnRunnerOptions {
  store: Store;
  pool: AgentPool;
  checkout: CheckoutGuard;
  binder: AutoBinder;
  files: Files;
  clock: Clock;
  log: Log;
  stopping: AbortSignal;
}

export function createTurnRunner(options: TurnRunnerOptions): TurnRunner {
  const { store, pool, checkout, binder, files, clock, log, stopping } = options;

  /** The checkout is not looked over, since the person may have moved it on while the turn waited. */
  async function waitParked(
    live: LiveSession,
    { session, turn, end }: { session: Session; turn: Turn; end: TurnEnd },
  ): Promise<void> {
    logFailure(log, "The end of an agent could not be noted", () => checkout.noteOwnUse(session));
    store.catalog.changed(live.id);
    if (!(await unpark(live))) live.unrecorded = { turn, end };
    withdrawPermissions(live);
    if (live.unrecorded !== undefined) return;
    live.unparked = turn.id;
    store.writeBehind.commit(() => recordRequeue(store, turn));
  }

  return async (live, { session, turn: queued, agent }) => {
    const turn = store.writeBehind.commit(() => recordStart(store, queued));
    live.failedWakes = 0;
    store.catalog.changed(live.id);
    if (!turn.relayed) binder.promptTyped(session, textOf(turn));

    const openCalls = createOpenCalls(agent.dialect ?? plain);
    const recorder = createCallRecorder(store, files, { turn, cwd: session.cwd });

    function onToolCall(update: ToolCall, moment: ToolCallMoment): HeardCall {
      const at = clock.now();
      const heard = openCalls.hear(update, at);
      logFailure(log, "A tool call could not be recorded", () =>
        recorder.record(heard, { moment, at }),
      );
      const { shell, startedAt, ended } = heard;
      if (ended && shell) binder.shellCallEnded(session, { shell, startedAt });
      return heard;
    }

    const endAgent = (): void => void pool.sleep(session.id);
    const notice = live.unparked === turn.id ? PARKED_NOTICE : undefined;
    live.running = createRunningTurn({ turn, notice, agent, clock, onToolCall, endAgent });
    const end = await live.running.run();
    live.running = undefined;
    if (live.parked !== undefined) return waitParked(live, { session, turn, end });
    live.unrecorded = { turn, end };
    withdrawPermissions(live);
    if (stopping.aborted) return;
    await logFailure(log, "The end of a turn could not be looked over", async () => {
      await checkout.turnEnded(session);
      await binder.turnEnded(session);
    });
  };
}
