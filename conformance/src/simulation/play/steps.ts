import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import { DaemonError, type Schemas, unwrap } from "@homeward/sdk";
import type {
  FaultStep,
  GitHubStep,
  OperatorStep,
  SessionStep,
  Step,
} from "../scenario/scenario.ts";
import { playOnGitHub } from "./github-steps.ts";
import { beginAfresh, setModelFault } from "./model-steps.ts";
import { atWork, permit, switchBranch } from "./person-steps.ts";
import { killAdapter, killDaemon, revive, trapCommits } from "./processes.ts";
import { at, type Run } from "./run.ts";
import { playOnSession } from "./session-steps.ts";
import type { Wire } from "./wire.ts";

/** Steps are close enough for several to fall into one of GitHub's seconds. */
const STEP_MS = 400;
const RUN_MS = 3 * SECOND_MS;
const WEBHOOK_LOOK_MS = 10 * SECOND_MS;

/** Enough for the four hours that an event may wait for a session. */
const LONG_WAIT = { polls: 55, intervalMs: 5 * MINUTE_MS };

export async function playStep(run: Run, wire: Wire, step: Step): Promise<void> {
  await begin(run, wire, STEP_MS);
  run.journal.marks.add(`story: ${step.do}`);
  switch (step.do) {
    case "poll":
      return poll(run, wire);
    case "hours":
      for (let count = 0; count < LONG_WAIT.polls; count += 1)
        await poll(run, wire, LONG_WAIT.intervalMs);
      return;
    case "run":
      return runOnTimers(run, wire);
    case "webhook":
      return sendWebhook(run, wire, step.age);
    case "model":
      if (step.fault !== "mended") return setModelFault(run, step.fault);
      if (run.journal.marks.has("fault: model lost_history")) await beginAfresh(run);
      setModelFault(run, step.fault);
      return operate(run, { do: "replay" });
    case "permit":
      return void (await permit(run, step.answer));
    case "switch":
      return switchBranch(run);
    case "pause":
    case "resume":
    case "replay":
    case "allow":
      return operate(run, step);
    case "trap":
    case "meanwhile":
    case "trap-commit":
    case "kill-daemon":
    case "kill-adapter":
    case "limit":
    case "catalog":
    case "heavy-queries":
    case "gh-outage":
      return injectFault(run, wire, step);
    default:
      return tell(run, step);
  }
}

/** Lets time pass, brings back what has died, and starts a new step of the journal. */
export async function begin(run: Run, wire: Wire, afterMs: number): Promise<void> {
  await run.world.clock.advance(afterMs);
  await wire.idle();
  run.journal.step += 1;
  await revive(run);
  // A real process works while the virtual clock stands, and the story should not depend on how fast.
  for (const daemon of run.world.daemons) if (daemon.disk === undefined) await daemon.idle();
}

async function poll(run: Run, wire: Wire, afterMs: number = MINUTE_MS): Promise<void> {
  await pollUnobserved(run, wire, afterMs);
  if (!run.world.adapter.isUp()) return;
  const params = { query: { state: "waiting", limit: 1000 } } as const;
  noteWaiting(run, (await unwrap(run.world.channels.GET("/channels/events", { params }))).events);
}

/** The caller reads the events itself. */
export async function pollUnobserved(run: Run, wire: Wire, afterMs: number): Promise<void> {
  await begin(run, wire, afterMs);
  run.note("the adapter polls");
  await run.world.adapter.call((adapter) => adapter.poll());
  await wire.idle();
  run.journal.polls.add(run.journal.step);
  notePinned(run);
  run.downForPolls = run.downForPolls.map((polls) => Math.max(0, polls - 1));
}

/** For a few seconds the adapter runs on its own timers, which overlap its passes, and then stops. */
async function runOnTimers(run: Run, wire: Wire): Promise<void> {
  const { adapter, clock } = run.world;
  run.note("the adapter runs on its own timers");
  await adapter.call(({ start }) => start());
  await clock.advance(RUN_MS / 2);
  for (const [session, { isHeld }] of run.sessions) {
    if (isHeld) await tell(run, { do: "release", session }, "  meanwhile, ");
  }
  await clock.advance(RUN_MS / 2);
  await adapter.call(({ stop }) => stop());
  await wire.idle();
  // A stop does not wait long for a slow answer, and then cuts the pass short as a crash would.
  const wasCutShort = run.journal.calls.some(
    ({ step, fault }) => step === run.journal.step && fault === "response-delayed",
  );
  if (!wasCutShort) run.journal.step += 1;
  run.note("the adapter stops");
  killAdapter(run);
}

export function noteWaiting({ world, journal }: Run, all: Schemas["ChannelEvent"][]): void {
  const events = all.filter(({ state }) => state === "waiting");
  journal.afterPolls.push({ step: journal.step, atMs: world.clock.now(), events });
}

/** Until something goes wrong, every wake ends in a detach, and the agent exits with its turn. */
function notePinned({ world, journal, sessions }: Run): void {
  const lapses = journal.lapses.length + journal.daemonLapses.length;
  if (lapses > 0 || journal.calls.some(({ fault }) => fault !== undefined)) return;
  const running = world.daemons.flatMap((daemon) => atWork(daemon) ?? []);
  for (const { session, isHeld } of sessions.values()) {
    if (!isHeld && running.includes(session.id)) journal.pinned.add(session.id);
  }
}

async function tell(run: Run, step: GitHubStep | SessionStep, prefix: string = ""): Promise<void> {
  const told = "session" in step ? await playOnSession(run, step) : playOnGitHub(run, step);
  if (told !== undefined) run.note(prefix + told);
}

/** An old one is a duplicate, or late. Those that no step sends are lost. */
async function sendWebhook(run: Run, wire: Wire, age: number): Promise<void> {
  const { world, journal } = run;
  const webhook = world.github.webhooks.at(-1 - age);
  if (webhook === undefined) return;
  run.note(`a ${age > 0 ? "late " : ""}${webhook.event} webhook arrives`);
  const calls = journal.calls.length;
  await world.sendWebhook(webhook);
  await world.clock.advance(WEBHOOK_LOOK_MS);
  await wire.idle();
  if (journal.calls.length > calls) journal.marks.add("rare: a webhook causes a look");
}

async function operate(run: Run, step: OperatorStep): Promise<void> {
  const { world, journal } = run;
  const subject = "pull" in step ? step.pull : undefined;
  const atMs = world.clock.now();
  run.note(`the user runs ${step.do}${subject === undefined ? "" : ` #${subject + 1}`}`);
  journal.deeds.push({ do: step.do, atMs, subject });
  try {
    if ("pull" in step) {
      await world.channels.POST(`/channels/${step.do}`, { body: { pr: `#${step.pull + 1}` } });
    } else if (step.do === "allow") {
      await world.channels.POST("/channels/allow", { body: { sender: "reviewer" } });
    } else {
      journal.beforeReplays.push({ atMs, events: await world.events() });
      await world.channels.POST("/channels/replay", { body: {} });
    }
  } catch (error) {
    // The adapter may be down, or die under the request.
    if (!(error instanceof DaemonError)) throw error;
  }
}

async function injectFault(run: Run, wire: Wire, step: FaultStep): Promise<void> {
  const { world, journal } = run;
  switch (step.do) {
    case "trap":
      wire.traps.push({ ...step });
      return;
    case "meanwhile": {
      const effect = (): Promise<void> => {
        journal.marks.add("fault: a change in the middle of a poll");
        return tell(run, step.step, "  meanwhile, ");
      };
      wire.traps.push({ route: "any", skip: step.skip, times: 1, effect });
      return;
    }
    case "trap-commit":
      return trapCommits(run, step);
    case "kill-adapter":
      killAdapter(run);
      return noteFault(run, "the adapter is killed");
    case "kill-daemon": {
      const daemon = step.daemon % world.daemons.length;
      await killDaemon(run, daemon);
      run.downForPolls[daemon] = step.downForPolls;
      return noteFault(
        run,
        "a daemon is killed",
        ` (daemon ${daemon}, for ${step.downForPolls} polls)`,
      );
    }
    case "limit":
      world.github.limit({
        form: step.form,
        status: step.status,
        waitMs: step.minutes * MINUTE_MS,
      });
      return noteFault(run, `GitHub sets a rate limit: ${step.form}`, ` (${step.minutes} min)`);
    case "heavy-queries":
      world.github.timeOutAbove(1);
      return noteFault(run, "GitHub's heavy queries time out");
    case "gh-outage":
      for (const { clone } of world.daemons) if (clone) clone.isGhDown = !clone.isGhDown;
      return noteFault(run, world.daemon.clone?.isGhDown ? "gh is down" : "gh is back");
    case "catalog": {
      const daemon = at(world.daemons, 1);
      run.isCatalogBroken = !run.isCatalogBroken;
      await (run.isCatalogBroken ? daemon.breakCatalog() : daemon.healCatalog());
      journal.deeds.push({
        do: run.isCatalogBroken ? "break-catalog" : "heal-catalog",
        atMs: world.clock.now(),
      });
      return noteFault(
        run,
        `a workspace becomes ${run.isCatalogBroken ? "unreadable" : "readable"}`,
      );
    }
  }
}

function noteFault(run: Run, fault: string, details: string = ""): void {
  run.journal.marks.add(`fault: ${fault}`);
  run.note(fault + details);
}
