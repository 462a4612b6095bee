import type { Clock, Log } from "@homeward/base";
import type { Agent } from "../agents/agent.ts";
import type { ToolCall } from "../agents/dialects/dialect.ts";
import { plain } from "../agents/dialects/plain.ts";
import type { AgentPool } from "../agents/pool.ts";
import type { AutoBinder } from "../bindings/auto-binder.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import { MAX_BACKGROUND_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import type { Files } from "../machine/files.ts";
import type { Git } from "../machine/git.ts";
import type { Binding } from "../store/binding.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { type Turn, type TurnEnd, textOf } from "../store/turn.ts";
import {
  addBackgroundTurn,
  type BackgroundWait,
  ENDED_WITH_AGENT,
  hasWork,
} from "./background-turn.ts";
import { type LiveSession, type LiveSessions, withdrawPermissions } from "./live-sessions.ts";
import { createOpenCalls, type HeardCall } from "./open-calls.ts";
import { PARKED_NOTICE, unpark } from "./permission-waits.ts";
import { createCallRecorder, type ToolCallMoment } from "./record-call.ts";
import { recordEnd, recordRequeue, recordStart, storeLastEnd } from "./record-turn.ts";
import { createRunningTurn } from "./running-turn.ts";
import { findPushed } from "./turn-outcome.ts";

interface Work {
  session: Session;
  turn: Turn;
  agent: Agent;
}

export interface TurnRunner {
  /** Gives a queued turn to the session's agent. It resolves with the end in `live.unrecorded`. */
  run(live: LiveSession, work: Work): Promise<void>;
  /** Covers the work that the agent has left running with background turns, until a prompt comes. */
  waitForWork(live: LiveSession): Promise<void>;
  /** Says in the transcript what work ended with an agent, unless a background turn is there to. */
  agentEnded(sessionId: string, agent: Agent, why: string | undefined): void;
  /** Asks git and gh what a turn did, once its end is stored. After a crash it is done again. */
  followUp(session: Session): Promise<void>;
}

interface TurnRunnerOptions {
  store: Store;
  pool: AgentPool;
  lives: LiveSessions;
  checkout: CheckoutGuard;
  binder: AutoBinder;
  files: Files;
  git: Git;
  clock: Clock;
  newId: () => string;
  log: Log;
  stopping: AbortSignal;
}

export function createTurnRunner(options: TurnRunnerOptions): TurnRunner {
  const { store, pool, lives, checkout, binder, files, git, clock, newId, log, stopping } = options;

  /** The checkout is not looked over, since the person may have moved it on while the turn waited. */
  async function waitParked(
    live: LiveSession,
    { session, turn, end }: { session: Session; turn: Turn; end: TurnEnd },
  ): Promise<void> {
    logFailure(log, "The end of an agent could not be noted", () => checkout.noteOwnUse(session));
    store.catalog.changed(live.id);
    if (!(await unpark(live)) || turn.background) live.unrecorded = { turn, end };
    withdrawPermissions(live);
    if (live.unrecorded !== undefined) return;
    live.unparked = turn.id;
    store.writeBehind.commit(() => recordRequeue(store, turn));
  }

  async function run(live: LiveSession, work: Work): Promise<void> {
    const worker = { agent: work.agent, endsAt: 0 };
    live.worker = worker;
    await runOne(live, work);
    worker.endsAt = clock.now() + MAX_BACKGROUND_MS;
    await waitForWork(live);
  }

  function newTurnOf(sessionId: string): Pick<Turn, "sessionId" | "id"> {
    return { sessionId, id: `${clock.now().toString(36)}-${newId()}` };
  }

  function agentEnded(sessionId: string, agent: Agent, why: string | undefined): void {
    const live = lives.get(sessionId);
    if (live !== undefined) live.worker = undefined;
    const left = agent.background?.read();
    if (!left?.tasks.length) return;
    logFailure(log, "The end of an agent's work could not be stored", () =>
      store.writeBehind.commit(() => {
        if (!store.sessions.find(sessionId) || store.turns.next(sessionId)?.background) return;
        const turn = addBackgroundTurn(store, newTurnOf(sessionId), left, "Work in the background");
        const error = why === undefined ? ENDED_WITH_AGENT : `${ENDED_WITH_AGENT} ${why}`;
        recordEnd(store, turn, { state: "cancelled", error });
      }),
    );
  }

  async function waitForWork(live: LiveSession): Promise<void> {
    const isPromptWaiting = (): boolean => store.sessions.require(live.id).pendingTurns > 1;
    while (live.worker?.agent.background) {
      const { agent, endsAt } = live.worker;
      const { background } = live.worker.agent;
      const left = background.read();
      if (!hasWork(left) || isPromptWaiting()) return;
      const session = store.sessions.require(live.id);
      const id = newTurnOf(live.id);
      const turn = store.writeBehind.commit(() => addBackgroundTurn(store, id, left));
      storeLastEnd(store, live);
      // The agent may speak at any moment, so the turn cannot wait for git and gh to begin.
      await Promise.all([
        runOne(live, { session, turn, agent }, { background, endsAt, isPromptWaiting }),
        logFailure(log, "The end of a turn could not be looked over", () =>
          followUp(store.sessions.require(live.id)),
        ),
      ]);
    }
  }

  async function runOne(
    live: LiveSession,
    { session, turn: queued, agent }: Work,
    wait?: BackgroundWait,
  ): Promise<void> {
    const isFresh = session.begunAfresh && session.history !== "kept";
    const preface = isFresh ? freshNotice(session, store.bindings.list(session.id)) : "";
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
    live.running = createRunningTurn({
      turn,
      notice,
      preface,
      wait,
      agent,
      agentName: session.agent,
      clock,
      onToolCall,
      endAgent,
    });
    const end = await live.running.run();
    live.running = undefined;
    if (!stopping.aborted) {
      logFailure(log, "A session's mode and model could not be stored", () =>
        store.sessions.setSettings(live.id, agent.settings?.()),
      );
    }
    if (live.parked !== undefined) return waitParked(live, { session, turn, end });
    live.unrecorded = { turn, end, endedAt: clock.now() };
    withdrawPermissions(live);
    // The process keeps the login that it began with.
    if (end.state === "failed" && end.cause === "login") endAgent();
  }

  async function notePushed(session: Session): Promise<void> {
    const turn = store.turns.lastEnded(session.id);
    const pushed = turn && (await findPushed(git, session, turn));
    if (pushed && !stopping.aborted) store.turns.setPushed(turn, pushed);
  }

  async function followUp(session: Session): Promise<void> {
    await Promise.all([
      checkout.turnEnded(session),
      logFailure(log, "What a turn pushed could not be read", () => notePushed(session)),
    ]);
    await logFailure(log, "The end of a turn could not be looked over", () =>
      binder.turnEnded(session),
    );
    if (!stopping.aborted) store.sessions.setTurnEnded(session.id, undefined);
  }

  return { run, waitForWork, agentEnded, followUp };
}

function freshNotice({ branch }: Session, bindings: readonly Binding[]): string {
  const work = [...(branch ? [`the branch ${branch}`] : []), ...bindings.map(({ url }) => url)];
  return (
    "[Homeward: this session's earlier conversation was lost, and you are taking over its work" +
    `${work.length > 0 ? ` on ${work.join(", ")}` : ""}. Read its commits and changes before you act.]\n\n`
  );
}
