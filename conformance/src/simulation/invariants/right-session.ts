import { type Evidence, promptName, sessionName } from "../model/evidence.ts";
import type { Prompt } from "../model/prompts.ts";
import { type Candidate, candidatesFor, type View } from "../model/views.ts";
import { falseRows } from "./snapshots.ts";

/** Only GitHub can say that two names mean one pull request, so it takes a poll that GitHub answered. */
function isNameKnown({ looks, polls, views }: Evidence, rival: Candidate, byMs: number): boolean {
  return (looks[rival.subject] ?? [])
    .filter(({ step, isCalm, atMs }) => isCalm && polls.has(step) && atMs <= byMs)
    .flatMap(({ atMs }) => views.findLast((view) => view.atMs <= atMs)?.candidates ?? [])
    .some(({ url }) => url === rival.url);
}

function isBestIn(evidence: Evidence, view: View, { subject, sessionId, sends }: Prompt): boolean {
  const { sentAtMs } = sends[0];
  // The target itself may answer gone to the wake that follows its first send.
  const candidates = candidatesFor(evidence.calls, view, subject, sentAtMs - 1);
  const target = candidates.find((candidate) => candidate.sessionId === sessionId);
  if (target === undefined) return false;
  return candidates
    .filter((rival) => rival.url === target.url || isNameKnown(evidence, rival, sentAtMs))
    .every(({ isLost, activeAtMs }) =>
      isLost === target.isLost ? activeAtMs <= target.activeAtMs : isLost,
    );
}

/**
 * The target is stored before it is sent. Without `settle`, an adapter that dies in between cannot
 * know that it never sent, and must keep to the target that an earlier view gave.
 */
function viewsToJudgeBy({ views, lapses, setUp, isDurable }: Evidence, { sends }: Prompt): View[] {
  const earlier = views.filter(({ atMs }) => atMs <= sends[0].sentAtMs);
  if (setUp.profile === "durable" && isDurable) return earlier.slice(-1);
  return earlier.filter(
    (view) => view === earlier.at(-1) || lapses.some(({ step }) => step === view.step),
  );
}

export function* rightSession(evidence: Evidence): Iterable<string> {
  for (const prompt of evidence.prompts.filter(({ isPublic }) => !isPublic)) {
    if (viewsToJudgeBy(evidence, prompt).some((view) => isBestIn(evidence, view, prompt))) continue;
    const target = sessionName(evidence, prompt.sessionId);
    yield `${promptName(prompt)} went to ${target}, which was not its most recently active known candidate`;
  }
  yield* falseRows(evidence);
}
