import { type Evidence, promptName, sessionName } from "../model/evidence.ts";
import type { Prompt } from "../model/prompts.ts";
import { candidatesFor, type View } from "../model/views.ts";
import { falseRows } from "./snapshots.ts";

function isBestIn({ calls }: Evidence, view: View, { subject, sessionId, sends }: Prompt): boolean {
  // The target itself may answer gone to the wake that follows its first send.
  const candidates = candidatesFor(calls, view, subject, sends[0].sentAtMs - 1);
  const target = candidates.find((candidate) => candidate.sessionId === sessionId);
  return (
    target !== undefined && candidates.every(({ activeAtMs }) => activeAtMs <= target.activeAtMs)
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
