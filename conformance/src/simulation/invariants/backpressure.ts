import { counted } from "@homeward/base";
import { type Event, type Evidence, nameOf } from "../model/evidence.ts";
import { fieldOf } from "../play/journal.ts";
import { poolSize } from "../play/set-up.ts";
import { endingsOf, mayWait, refusalsOf } from "./causes.ts";

const MAX_ATTEMPTS = 3;

export function* backpressure(evidence: Evidence): Iterable<string> {
  for (const event of endingsOf(evidence).filter(({ reason }) => reason === "attempts_exhausted")) {
    const refusals = refusalsOf(evidence, event);
    if (refusals < MAX_ATTEMPTS)
      yield `${nameOf(event)} used up its attempts after only ${counted(refusals, "refusal")}`;
  }

  yield* falseLimits(evidence);

  const { whileHeld, views } = evidence;
  if (whileHeld === undefined) return;
  const blocked = views
    .flatMap(({ candidates }) => candidates)
    .filter(({ sessionId }) => whileHeld.sessionIds.includes(sessionId))
    .map(({ subject }) => subject + 1);
  // The long turn's own answer can end a hold, so the last snapshot does not show it.
  const held = whileHeld.events.filter(({ reason }) => reason === "agent_logged_out");
  if (evidence.marks.has("fault: model login")) blocked.push(...held.map(({ number }) => number));
  for (const event of whileHeld.events) {
    if (event.state !== "waiting" || blocked.includes(event.number) || mayWait(evidence, event))
      continue;
    if (needsHeldPlace(evidence, event)) continue;
    yield `${nameOf(event)} waits (${event.reason}) while only another pull request's session is busy`;
  }
}

/** What a session that cannot get an agent leaves its events waiting as. */
const WITHOUT_AN_AGENT = ["session_unavailable", "session_busy", "queue_full", "earlier_event"];

/** Its session is on a daemon whose pool is full, or is the public lane's and waits for the user. */
function needsHeldPlace(evidence: Evidence, { number, reason }: Event): boolean {
  const { whileHeld, views, sessions } = evidence;
  const isFull = (daemon: number | undefined): boolean =>
    whileHeld?.fullDaemons.includes(daemon ?? -1) ?? false;
  if (reason === "public_queue")
    return isFull(0) || (whileHeld?.sessionIds.some((id) => !sessions.has(id)) ?? false);
  return (
    WITHOUT_AN_AGENT.includes(reason) &&
    views
      .flatMap(({ candidates }) => candidates)
      .some(
        ({ subject, sessionId }) =>
          subject + 1 === number && isFull(sessions.get(sessionId)?.daemon),
      )
  );
}

/** An agent that waits for a permission has given up its place. */
function* falseLimits({ calls, setUp }: Evidence): Iterable<string> {
  for (const { served, agents = Infinity } of calls) {
    if (fieldOf(served, "code") === "session_limit_exceeded" && agents < poolSize(setUp))
      yield `a wake was refused for a full pool, with ${agents} of ${poolSize(setUp)} agents at work`;
  }
}
