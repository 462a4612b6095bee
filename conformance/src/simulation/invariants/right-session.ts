import { type Evidence, promptName, sessionName } from "../model/evidence.ts";
import { isNameKnown } from "../model/names.ts";
import type { Prompt } from "../model/prompts.ts";
import { candidatesFor, saysGone, type View } from "../model/views.ts";
import { falseRows } from "./snapshots.ts";

function isBestIn(evidence: Evidence, view: View, { subject, sessionId, sends }: Prompt): boolean {
  const { sentAtMs } = sends[0];
  // The target itself may answer gone to the wake that follows its first send.
  const candidates = candidatesFor(evidence.calls, view, subject, sentAtMs - 1);
  const target = candidates.find((candidate) => candidate.sessionId === sessionId);
  if (target === undefined) return false;
  // With no newer answer to be had, a view can outlast its step.
  const goneSince = evidence.calls
    .filter((call) => call.endedAtMs > view.atMs && call.endedAtMs < sentAtMs && saysGone(call))
    .map((call) => call.sessionId);
  return candidates
    .filter((rival) => !goneSince.includes(rival.sessionId))
    .filter((rival) => rival.url === target.url || isNameKnown(evidence, rival, sentAtMs))
    .every(({ isLost, activeAtMs }) =>
      isLost === target.isLost ? activeAtMs <= target.activeAtMs : isLost,
    );
}

/**
 * The target is stored before it is sent. In between, another pull request's line can have a newer
 * answer. And without `settle`, an adapter that dies in between cannot know that it never sent, and
 * must keep to the target that an earlier view gave.
 */
function viewsToJudgeBy(evidence: Evidence, { sends: [first] }: Prompt): View[] {
  const { views, lapses, setUp, isDurable, polls } = evidence;
  const earlier = views.filter(({ atMs }) => atMs <= first.sentAtMs);
  const forRouting = earlier
    .filter(({ step }) => step === first.step)
    .slice(polls.has(first.step) ? 1 : 0);
  const canSettle = setUp.profile === "durable" && isDurable;
  return earlier.filter(
    (view) =>
      view === earlier.at(-1) ||
      view === forRouting.at(-2) ||
      (!canSettle && lapses.some(({ step }) => step === view.step)),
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
