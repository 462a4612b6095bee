import { MINUTE_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import { type Event, type Evidence, nameOf, sessionName } from "../model/evidence.ts";
import type { Glance } from "../play/glance.ts";

type Item = Schemas["AttentionItem"];

const AT_ONCE = ["hourly_limit", "usage_limit", "agent_logged_out", "session_lost"];
const BEHIND_A_TURN = ["session_busy", "queue_full", "waits_for_person", "public_queue"];
/** Only a fault leaves one of these. */
const FAULT_KINDS = ["daemon", "unreadable", "setup", "notify"];
const DENIED = "cannot read notifications";

/** Whatever has waited past its time, or needs a person, is on the list, and nothing else is. */
export function* attention(evidence: Evidence): Iterable<string> {
  const wasReplayed = evidence.beforeReplays.length > 0;
  for (const glance of evidence.glances) {
    for (const event of glance.events.filter((each) => isMissing(glance, each, wasReplayed))) {
      yield `${nameOf(event)} is ${event.state} (${event.reason}), and is not on the list`;
    }
    const listed = glance.items.filter(({ kind }) => kind === "permission");
    for (const id of glance.asking.filter(
      (one) => glance.askedBefore.includes(one) && !listed.some((item) => item.sessionId === one),
    )) {
      yield `${sessionName(evidence, id)} waits for a permission, and is not on the list`;
    }
    if (glance.isDaemonDown && !glance.items.some(({ kind }) => kind === "daemon")) {
      yield "a daemon is down, and is not on the list";
    }
    for (const item of glance.items.filter((each) => !hasGround(evidence, glance, each))) {
      yield `the list has an item that nothing calls for: ${item.cause}`;
    }
  }
}

function allowedWaitMs({ reason }: Event): number {
  if (AT_ONCE.includes(reason)) return 0;
  if (["ci_running", "authorship_unclear"].includes(reason)) return 45 * MINUTE_MS;
  if (reason === "admitted") return 60 * MINUTE_MS;
  return (BEHIND_A_TURN.includes(reason) ? 30 : 10) * MINUTE_MS;
}

function numbersOf({ prUrls }: Item): number[] {
  return prUrls.map((url) => Number(url.split("/").at(-1)));
}

function isMissing(
  { atMs, items, events, paused, isCalm }: Glance,
  event: Event,
  wasReplayed: boolean,
): boolean {
  const { state, reason, number } = event;
  const own = items.filter((item) => numbersOf(item).includes(number));
  if (state === "dead") return !own.some(({ kind }) => kind === "dead");
  if (state !== "waiting") return false;
  // An allow or a resume counts before the next poll has given the events another reason.
  if (reason === "sender_unapproved") return isCalm && !items.some(({ kind }) => kind === "sender");
  if (reason === "paused")
    return paused.includes(number) && !own.some(({ kind }) => kind === "paused");
  const isInFront = (other: Event): boolean =>
    other.number === number && other.state === "waiting" && other.reason !== reason;
  if (reason === "earlier_event" && events.some(isInFront)) return false;
  // A replay begins the wait anew, and so does each turn that an alert waits for.
  const since = wasReplayed || reason === "session_busy" ? event.updatedAt : event.detectedAt;
  return atMs - Date.parse(since) >= allowedWaitMs(event) && !own.some((item) => item.events);
}

function hasGround(evidence: Evidence, glance: Glance, item: Item): boolean {
  const { lapses, daemonLapses, shellCalls } = evidence;
  const { atMs, events, paused, isCalm } = glance;
  const eachHas = (isGround: (event: Event) => boolean): boolean =>
    numbersOf(item).every((number) =>
      events.some((event) => event.number === number && isGround(event)),
    );
  switch (item.kind) {
    case "dead":
      return eachHas(({ state }) => state === "dead");
    case "waiting":
      return eachHas(
        (event) =>
          (event.state === "waiting" || event.reason === "admitted") &&
          atMs - Date.parse(event.detectedAt) >= allowedWaitMs(event),
      );
    case "agent":
      return !item.events || eachHas(({ state }) => state === "waiting");
    case "paused":
      return numbersOf(item).every((number) => paused.includes(number));
    case "permission":
      // A turn that was parked keeps its request, though its agent has ended.
      return (
        [...glance.askedBefore, ...glance.asking].includes(String(item.sessionId)) ||
        (evidence.setUp.tightLimits &&
          shellCalls.some(
            (call) => call.sessionId === item.sessionId && call.permission === "dropped",
          ))
      );
    case "storage":
      return [...lapses, ...daemonLapses].some(({ died }) => !died);
    case "channel":
      return !isCalm || (evidence.setUp.token === "fine-grained" && item.cause.includes(DENIED));
    default:
      return !(isCalm && FAULT_KINDS.includes(item.kind));
  }
}
