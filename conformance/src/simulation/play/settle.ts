import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { Route } from "../scenario/scenario.ts";
import { LATE_AT_DAEMON_MS } from "./effects.ts";
import { type Glance, glance } from "./glance.ts";
import type { Call } from "./journal.ts";
import { setModelFault } from "./model-steps.ts";
import { atWork, hasAsked, listSessions, permit, switchBranch } from "./person-steps.ts";
import { clearCommitTraps } from "./processes.ts";
import type { Run } from "./run.ts";
import { poolSize } from "./set-up.ts";
import { begin, noteWaiting, pollUnobserved } from "./steps.ts";
import type { Wire } from "./wire.ts";

/** The bound within which every event must reach its end once the faults stop. */
const MAX_SETTLING_POLLS = 60;

/** Past every rate limit, the hourly sweep and the expiry of lost clients. */
const QUIET_MS = HOUR_MS + MINUTE_MS;
const SETTLING_POLL_MS = 2 * MINUTE_MS;
const MAX_VISITS = 4;
const BEHIND_A_SESSION = ["session_busy", "queue_full", "waits_for_person", "public_queue"];
const MOVES: Route[] = ["create", "resume", "settle", "detach", "prompt", "post"];

type Events = Schemas["ChannelEvent"][];

export interface Settled {
  /** Amid the faults, while the user stays away, and at the end. */
  glances: Glance[];
  events: Events;
  /** If some sessions were held up when the faults stopped: which, and what got by them. */
  whileHeld: WhileHeld | undefined;
}

interface WhileHeld {
  /** By a long turn, a permission request, or the user's use of the checkout. */
  sessionIds: string[];
  /** The daemons whose every place is taken by a long turn. */
  fullDaemons: number[];
  events: Events;
}

/** Stops the faults, and polls until nothing changes: first while the user stays away, then with their help. */
export async function settle(run: Run, wire: Wire): Promise<Settled> {
  const glances = await glance(run);
  await stopFaults(run, wire);
  const held = [...run.sessions.values()].filter((state) => state.isHeld);
  const mayBeHeld = held.length > 0 || hasSwitched(run) || run.world.daemons.some(hasAsked);
  const whileHeld = mayBeHeld
    ? await observeHolds(run, await pollUntilStill(run, wire))
    : undefined;
  if (whileHeld) glances.push(...(await glance(run, whileHeld.events)));
  for (const state of held) {
    state.isHeld = false;
    await state.session.release();
  }
  if (held.length > 0) run.note("the long turns end");
  const events = await pollWithHelp(run, wire);
  return { events, whileHeld, glances: [...glances, ...(await glance(run, events))] };
}

function hasSwitched({ journal }: Run): boolean {
  return journal.deeds.some((deed) => deed.do === "switch");
}

async function observeHolds(run: Run, events: Events): Promise<WhileHeld> {
  const { world, sessions, journal } = run;
  const inLongTurn = [...sessions.values()].flatMap(({ isHeld, session }) =>
    isHeld ? session.id : [],
  );
  const needsLook = world.daemons.filter((daemon) => hasAsked(daemon) || hasSwitched(run));
  const waitsForUser = (await Promise.all(needsLook.map(listSessions)))
    .flat()
    .filter(
      ({ permissions, branch }) =>
        permissions.length > 0 || branch !== world.daemon.clone?.branch(),
    )
    .map(({ sessionId }) => sessionId);
  const fullDaemons = world.daemons.flatMap((daemon, index) => {
    const working = (atWork(daemon) ?? []).filter((id) => inLongTurn.includes(id));
    return working.length >= poolSize(journal.setUp) ? index : [];
  });
  return { sessionIds: [...inLongTurn, ...waitsForUser], fullDaemons, events };
}

/** The user allows whatever is asked, and visits each branch for as long as a session there has work. */
async function pollWithHelp(run: Run, wire: Wire): Promise<Events> {
  async function allowAll(): Promise<boolean> {
    let answers = 0;
    while (answers < MAX_SETTLING_POLLS && (await permit(run, "allow"))) answers += 1;
    return answers > 0;
  }
  await allowAll();
  let events = await pollUntilStill(run, wire, allowAll);
  for (let visits = 0; hasSwitched(run) && visits < MAX_VISITS; visits += 1) {
    const sessions = (await Promise.all(run.world.daemons.map(listSessions))).flat();
    const hasWork =
      sessions.some(({ pendingTurns }) => pendingTurns > 0) ||
      events.some(({ reason }) => BEHIND_A_SESSION.includes(reason));
    if (!hasWork) break;
    switchBranch(run);
    events = await pollUntilStill(run, wire, allowAll);
  }
  return events;
}

async function stopFaults(run: Run, wire: Wire): Promise<void> {
  const { world } = run;
  run.note("the faults stop");
  wire.traps = [];
  clearCommitTraps(run);
  setModelFault(run, "none");
  world.github.heal();
  for (const { clone } of world.daemons) if (clone) clone.isGhDown = false;
  world.github.repository().regainAccess();
  run.downForPolls.fill(0);
  if (run.isCatalogBroken) await world.daemons.at(-1)?.healCatalog();
  run.isCatalogBroken = false;
  await begin(run, wire, 1);
  // Whatever waits in an open terminal runs after its user's next message.
  for (const { terminal } of run.sessions.values()) await terminal?.recover();
  // A late request is a fault too, and the client that it attaches must have its time to expire.
  if (run.journal.calls.some(isStillOnItsWay)) await world.clock.advance(LATE_AT_DAEMON_MS);
  world.clock.jump(QUIET_MS);
}

function isStillOnItsWay({ fault, served }: Call): boolean {
  return fault === "request-delayed" && served === undefined;
}

/** A public reply takes several of these, and most leave its event with the same reason. */
function isMove({ route, heard }: Call): boolean {
  return MOVES.includes(route) && heard !== undefined && heard.status < 300;
}

async function pollUntilStill(
  run: Run,
  wire: Wire,
  help?: () => Promise<boolean>,
): Promise<Events> {
  const { world } = run;
  let events: Events = [];
  let before: string | undefined;
  for (let polls = 0; polls < MAX_SETTLING_POLLS; polls += 1) {
    await pollUnobserved(run, wire, SETTLING_POLL_MS);
    for (const daemon of world.daemons) await daemon.idle();
    events = await world.events();
    noteWaiting(run, events);
    const wasHelped = await help?.();
    const moves = run.journal.calls.filter(isMove).length;
    const state = `${moves} ${events.map(({ reason, sessionId }) => reason + sessionId)}`;
    if (events.some(({ reason }) => WAITS_FOR_TIME.includes(reason))) world.clock.jump(QUIET_MS);
    else if (state === before && !wasHelped) break;
    before = wasHelped ? undefined : state;
  }
  return events;
}

const WAITS_FOR_TIME = [
  "hourly_limit",
  "authorship_unclear",
  "ci_running",
  "model_unavailable",
  "usage_limit",
];
