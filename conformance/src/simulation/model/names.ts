import type { Evidence } from "./evidence.ts";
import { type Candidate, candidatesFor, type View } from "./views.ts";

/** Only GitHub can say that two names mean one pull request, so it takes a poll that GitHub answered. */
export function isNameKnown(
  { looks, polls, views }: Evidence,
  candidate: Candidate,
  byMs: number,
): boolean {
  return (looks[candidate.subject] ?? [])
    .filter(({ step, isCalm, atMs }) => isCalm && polls.has(step) && atMs <= byMs)
    .flatMap(({ atMs }) => views.findLast((view) => view.atMs <= atMs)?.candidates ?? [])
    .some(({ url }) => url === candidate.url);
}

/** Out of reach, a renamed repository's other name is as missing as one that never was. */
export function showsNoFollower(
  evidence: Evidence,
  view: View,
  subject: number,
  atMs: number,
): boolean {
  const { calls, deeds, github } = evidence;
  const mayBeMissing =
    deeds.some((deed) => deed.do === "access" && deed.atMs <= atMs) &&
    github.webhooks.some(({ event }) => event === "repository");
  return candidatesFor(calls, view, subject, atMs).every(
    (candidate) => mayBeMissing && !isNameKnown(evidence, candidate, atMs),
  );
}
