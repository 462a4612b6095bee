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
import { playOnSession } from "./session-steps.ts";
import { at, type Stage } from "./stage.ts";
import type { Wire } from "./wire.ts";

/** Steps are close enough for several to fall into one of GitHub's seconds. */
const STEP_MS = 400;
const RUN_MS = 3 * SECOND_MS;
const WEBHOOK_LOOK_MS = 10 * SECOND_MS;

/** Enough for the four hours that an event may wait for a session. */
const LONG_WAIT = { polls: 55, intervalMs: 5 * MINUTE_MS };

export async function playStep(stage: Stage, wire: Wire, step: Step): Promise<void> {
  await begin(stage, wire, STEP_MS);
  stage.journal.marks.add(`story: ${step.do}`);
  switch (step.do) {
    case "poll":
      return poll(stage, wire);
    case "hours":
      for (let count = 0; count < LONG_WAIT.polls; count += 1)
        await poll(stage, wire, LONG_WAIT.intervalMs);
      return;
    case "run":
      return runOnTimers(stage, wire);
    case "webhook":
      return sendWebhook(stage, wire, step.age);
    case "model":
      if (step.fault !== "mended") return setModelFault(stage, step.fault);
      if (stage.journal.marks.has("fault: model lost_history")) await beginAfresh(stage);
      setModelFault(stage, step.fault);
      return operate(stage, { do: "replay" });
    case "permit":
      return void (await permit(stage, step.answer));
    case "switch":
      return switchBranch(stage);
    case "pause":
    case "resume":
    case "replay":
    case "allow":
      return operate(stage, step);
    case "trap":
    case "meanwhile":
    case "trap-commit":
    case "kill-daemon":
    case "kill-adapter":
    case "limit":
    case "catalog":
    case "heavy-queries":
    case "gh-outage":
      return injectFault(stage, wire, step);
    default:
      return tell(stage, step);
  }
}

/** Lets time pass, brings back what has died, and starts a new step of the journal. */
export async function begin(stage: Stage, wire: Wire, afterMs: number): Promise<void> {
  await stage.world.clock.advance(afterMs);
  await wire.idle();
  stage.journal.step += 1;
  await revive(stage);
  // A real process works while the virtual clock stands, and the story should not depend on how fast.
  for (const daemon of stage.world.daemons) if (daemon.disk === undefined) await daemon.idle();
}

async function poll(stage: Stage, wire: Wire, afterMs: number = MINUTE_MS): Promise<void> {
  await pollUnobserved(stage, wire, afterMs);
  if (!stage.world.adapter.isUp()) return;
  const params = { query: { state: "waiting", limit: 1000 } } as const;
  noteWaiting(
    stage,
    (await unwrap(stage.world.channels.GET("/channels/events", { params }))).events,
  );
}

/** The caller reads the events itself. */
export async function pollUnobserved(stage: Stage, wire: Wire, afterMs: number): Promise<void> {
  await begin(stage, wire, afterMs);
  stage.note("the adapter polls");
  await stage.world.adapter.call((adapter) => adapter.poll());
  await wire.idle();
  stage.journal.polls.add(stage.journal.step);
  notePinned(stage);
  stage.downForPolls = stage.downForPolls.map((polls) => Math.max(0, polls - 1));
}

/** For a few seconds the adapter runs on its own timers, which overlap its passes, and then stops. */
async function runOnTimers(stage: Stage, wire: Wire): Promise<void> {
  const { adapter, clock } = stage.world;
  stage.note("the adapter runs on its own timers");
  await adapter.call(({ start }) => start());
  await clock.advance(RUN_MS / 2);
  for (const [session, { isHeld }] of stage.roles) {
    if (isHeld) await tell(stage, { do: "release", session }, "  meanwhile, ");
  }
  await clock.advance(RUN_MS / 2);
  await adapter.call(({ stop }) => stop());
  await wire.idle();
  // A stop does not wait long for a slow answer, and then cuts the pass short as a crash would.
  const wasCutShort = stage.journal.calls.some(
    ({ step, fault }) => step === stage.journal.step && fault === "response-delayed",
  );
  if (!wasCutShort) stage.journal.step += 1;
  stage.note("the adapter stops");
  killAdapter(stage);
}

export function noteWaiting({ world, journal }: Stage, all: Schemas["ChannelEvent"][]): void {
  const events = all.filter(({ state }) => state === "waiting");
  journal.afterPolls.push({ step: journal.step, atMs: world.clock.now(), events });
}

/** Until something goes wrong, every wake ends in a detach, and the agent exits with its turn. */
function notePinned({ world, journal, roles }: Stage): void {
  const lapses = journal.lapses.length + journal.daemonLapses.length;
  if (lapses > 0 || journal.calls.some(({ fault }) => fault !== undefined)) return;
  const running = world.daemons.flatMap((daemon) => atWork(daemon) ?? []);
  for (const { session, isHeld } of roles.values()) {
    if (!isHeld && running.includes(session.id)) journal.pinned.add(session.id);
  }
}

async function tell(
  stage: Stage,
  step: GitHubStep | SessionStep,
  prefix: string = "",
): Promise<void> {
  const told = "session" in step ? await playOnSession(stage, step) : playOnGitHub(stage, step);
  if (told !== undefined) stage.note(prefix + told);
}

/** An old one is a duplicate, or late. Those that no step sends are lost. */
async function sendWebhook(stage: Stage, wire: Wire, age: number): Promise<void> {
  const { world, journal } = stage;
  const webhook = world.github.webhooks.at(-1 - age);
  if (webhook === undefined) return;
  stage.note(`a ${age > 0 ? "late " : ""}${webhook.event} webhook arrives`);
  const calls = journal.calls.length;
  await world.sendWebhook(webhook);
  await world.clock.advance(WEBHOOK_LOOK_MS);
  await wire.idle();
  if (journal.calls.length > calls) journal.marks.add("rare: a webhook causes a look");
}

async function operate(stage: Stage, step: OperatorStep): Promise<void> {
  const { world, journal } = stage;
  const subject = "pull" in step ? step.pull : undefined;
  const atMs = world.clock.now();
  stage.note(`the user runs ${step.do}${subject === undefined ? "" : ` #${subject + 1}`}`);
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

async function injectFault(stage: Stage, wire: Wire, step: FaultStep): Promise<void> {
  const { world, journal } = stage;
  switch (step.do) {
    case "trap":
      wire.traps.push({ ...step });
      return;
    case "meanwhile": {
      const effect = (): Promise<void> => {
        journal.marks.add("fault: a change in the middle of a poll");
        return tell(stage, step.step, "  meanwhile, ");
      };
      wire.traps.push({ route: "any", skip: step.skip, times: 1, effect });
      return;
    }
    case "trap-commit":
      return trapCommits(stage, step);
    case "kill-adapter":
      killAdapter(stage);
      return noteFault(stage, "the adapter is killed");
    case "kill-daemon": {
      const daemon = step.daemon % world.daemons.length;
      await killDaemon(stage, daemon);
      stage.downForPolls[daemon] = step.downForPolls;
      return noteFault(
        stage,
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
      return noteFault(stage, `GitHub sets a rate limit: ${step.form}`, ` (${step.minutes} min)`);
    case "heavy-queries":
      world.github.timeOutAbove(1);
      return noteFault(stage, "GitHub's heavy queries time out");
    case "gh-outage":
      for (const { clone } of world.daemons) if (clone) clone.isGhDown = !clone.isGhDown;
      return noteFault(stage, world.daemon.clone?.isGhDown ? "gh is down" : "gh is back");
    case "catalog": {
      const daemon = at(world.daemons, 1);
      stage.isCatalogBroken = !stage.isCatalogBroken;
      await (stage.isCatalogBroken ? daemon.breakCatalog() : daemon.healCatalog());
      journal.deeds.push({
        do: stage.isCatalogBroken ? "break-catalog" : "heal-catalog",
        atMs: world.clock.now(),
      });
      return noteFault(
        stage,
        `a workspace becomes ${stage.isCatalogBroken ? "unreadable" : "readable"}`,
      );
    }
  }
}

function noteFault(stage: Stage, fault: string, details: string = ""): void {
  stage.journal.marks.add(`fault: ${fault}`);
  stage.note(fault + details);
}
