import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { type Glance, glance } from "./glance.ts";
import { setModelFault } from "./model-steps.ts";
import { clearCommitTraps } from "./processes.ts";
import type { Stage } from "./stage.ts";
import { begin, poll } from "./steps.ts";
import type { Wire } from "./wire.ts";

/** The bound within which every event must reach its end once the faults stop. */
export const MAX_SETTLING_POLLS = 60;

/** Past every rate limit, the hourly sweep and the expiry of lost clients. */
const QUIET_MS = HOUR_MS + MINUTE_MS;
const SETTLING_POLL_MS = 2 * MINUTE_MS;

type Events = Schemas["ChannelEvent"][];

export interface Settled {
  /** Amid the faults, during the long turns, and at the end. */
  glances: Glance[];
  events: Events;
  /** If some sessions were still in a long turn when the faults stopped: which, and what got by them. */
  whileHeld: { sessionIds: string[]; events: Events } | undefined;
}

/** Stops the faults, and polls until nothing changes: first around the long turns, then after them. */
export async function settle(stage: Stage, wire: Wire): Promise<Settled> {
  const glances = await glance(stage, false);
  await stopFaults(stage, wire);
  const held = [...stage.roles.values()].filter((role) => role.isHeld);
  const sessionIds = held.map(({ session }) => session.id);
  const whileHeld =
    held.length > 0 ? { sessionIds, events: await pollUntilStill(stage, wire) } : undefined;
  if (whileHeld) glances.push(...(await glance(stage, true)));
  for (const role of held) {
    role.isHeld = false;
    await role.session.release();
  }
  if (held.length > 0) stage.note("the long turns end");
  const events = await pollUntilStill(stage, wire);
  return { events, whileHeld, glances: [...glances, ...(await glance(stage, true))] };
}

async function stopFaults(stage: Stage, wire: Wire): Promise<void> {
  const { world } = stage;
  stage.note("the faults stop");
  wire.traps = [];
  clearCommitTraps(stage);
  setModelFault(stage, "none");
  world.github.heal();
  world.github.repository().regainAccess();
  stage.downForPolls.fill(0);
  if (stage.isCatalogBroken) await world.daemons.at(-1)?.healCatalog();
  stage.isCatalogBroken = false;
  await begin(stage, wire, 1);
  // Whatever waits in an open terminal runs after its user's next message.
  for (const { terminal } of stage.roles.values()) await terminal?.recover();
  world.clock.jump(QUIET_MS);
}

async function pollUntilStill(stage: Stage, wire: Wire): Promise<Events> {
  const { world } = stage;
  let events: Events = [];
  let before: string | undefined;
  for (let polls = 0; polls < MAX_SETTLING_POLLS; polls += 1) {
    await poll(stage, wire, SETTLING_POLL_MS);
    for (const daemon of world.daemons) await daemon.idle();
    events = await world.events();
    const state = events.map(({ reason, sessionId }) => reason + sessionId).join();
    if (events.some(({ reason }) => WAITS_FOR_TIME.includes(reason))) world.clock.jump(QUIET_MS);
    else if (state === before) break;
    before = state;
  }
  return events;
}

const WAITS_FOR_TIME = ["hourly_limit", "authorship_unclear", "ci_running", "model_unavailable"];
