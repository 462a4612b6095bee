import { type Evidence, nameOf } from "../model/evidence.ts";
import { endingsOf, mayWait, refusalsOf } from "./causes.ts";

const MAX_ATTEMPTS = 3;

export function* backpressure(evidence: Evidence): Iterable<string> {
  for (const event of endingsOf(evidence).filter(({ reason }) => reason === "attempts_exhausted")) {
    const refusals = refusalsOf(evidence, event);
    if (refusals < MAX_ATTEMPTS)
      yield `${nameOf(event)} used up its attempts after only ${refusals} refusal(s)`;
  }

  // With few live sessions allowed, the long turns themselves leave no room for the others.
  const { whileHeld, views, setUp } = evidence;
  if (whileHeld === undefined || setUp.tightLimits) return;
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
    yield `${nameOf(event)} waits (${event.reason}) while only another pull request's session is busy`;
  }
}
