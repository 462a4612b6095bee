import { isDeepStrictEqual } from "node:util";
import { type Evidence, isWatchEvent, nameOf, promptName } from "../model/evidence.ts";
import type { Look } from "../model/looks.ts";
import { type Alert, type Prompt, takeBackOf } from "../model/prompts.ts";
import { mayBeReady } from "../model/transitions.ts";

/** Whether a look could have raised the alert. */
export function raises(look: Look, { kind, head, state, isEjection }: Alert): boolean {
  if (look.head !== head) return false;
  if (isEjection) return look.state === "OPEN";
  if (kind === "state_change") return look.state === state;
  if (kind === "merge_conflict") return look.conflicting === true;
  if (kind === "ci_failure") return look.state === "OPEN" && look.ci.includes("failing");
  if (kind === "ci_passed") return look.ci.includes("passing");
  if (kind === "ready_to_merge") return mayBeReady(look);
  return kind === "head_change" || look.state === "OPEN";
}

/** A pull request's admitted alerts, in the order of their admission, less those taken back or replayed. */
export function alertsOf(evidence: Evidence, subject: number): (Prompt & { alert: Alert })[] {
  const { prompts, events, beforeReplays } = evidence;
  const replayedAtMs = beforeReplays.find((before) =>
    before.events.some(
      (event) => event.number === subject + 1 && isWatchEvent(event) && event.state === "dead",
    ),
  )?.atMs;
  const wasReplayed =
    beforeReplays.length > 0 &&
    events.some(
      (event) => event.number === subject + 1 && isWatchEvent(event) && event.generation > 1,
    );
  return prompts
    .flatMap((prompt) => (prompt.alert ? { ...prompt, alert: prompt.alert } : []))
    .filter((prompt) => prompt.subject === subject && prompt.admissions.size > 0)
    .filter((prompt) => takeBackOf(evidence, prompt) === undefined)
    .filter((prompt) => !wasReplayed || prompt.sends[0].sentAtMs < (replayedAtMs ?? 0))
    .sort((a, b) => admittedAtMs(a) - admittedAtMs(b));
}

function admittedAtMs({ sends }: Prompt): number {
  const answered = sends.flatMap(({ served }) => (served?.status === 202 ? served.atMs : []));
  return answered.length > 0 ? Math.min(...answered) : sends[0].sentAtMs;
}

/** It repeats an alert that went out in its place, and that the next had followed before its turn was seen to fail. */
function isLateRepeat(evidence: Evidence, repeat: Prompt): boolean {
  const { calls, prompts } = evidence;
  const placeOf = ({ sends }: Prompt): number => calls.indexOf(sends[0]);
  const admitted = prompts.filter(
    ({ alert, subject, admissions }) => alert && subject === repeat.subject && admissions.size > 0,
  );
  return admitted
    .filter(({ alert }) => isDeepStrictEqual(alert, repeat.alert))
    .some((first) => {
      const takeBack = takeBackOf(evidence, first);
      const seenAt = takeBack ? calls.indexOf(takeBack) : -1;
      const isBetween = (next: Prompt): boolean =>
        placeOf(first) < placeOf(next) && placeOf(next) < seenAt;
      return seenAt < placeOf(repeat) && admitted.some(isBetween);
    });
}

export function* ordered(evidence: Evidence): Iterable<string> {
  for (const [subject, looks] of evidence.looks.entries()) {
    let position = 0;
    let latestId = 0;
    for (const prompt of alertsOf(evidence, subject)) {
      if (isLateRepeat(evidence, prompt)) continue;
      const isRaised = (look: Look, index: number): boolean =>
        index >= position && raises(look, prompt.alert);
      const raisedAt = looks.findIndex(isRaised);
      if (raisedAt === -1 && looks.some((look) => raises(look, prompt.alert))) {
        yield `${promptName(prompt)} arrived after an alert that GitHub showed later`;
      }
      position = Math.max(position, raisedAt);

      const event = evidence.events.find(({ promptId = "" }) => prompt.admissions.has(promptId));
      if (event !== undefined && event.id < latestId)
        yield `${nameOf(event)} arrived after event ${latestId}`;
      latestId = Math.max(latestId, event?.id ?? 0);
    }
  }
}
