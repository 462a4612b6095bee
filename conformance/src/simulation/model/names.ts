import type { Evidence } from "./evidence.ts";
import { type Candidate, candidatesFor, staysListed, type View } from "./views.ts";

/**
 * Only GitHub can say that two names mean one pull request, so it takes a poll that GitHub answered.
 * A name that was unbound since may have passed to another repository.
 */
export function isNameKnown(
  { looks, polls, views }: Evidence,
  candidate: Candidate,
  byMs: number,
): boolean {
  return (looks[candidate.subject] ?? [])
    .filter(({ step, isCalm, atMs }) => isCalm && polls.has(step) && atMs <= byMs)
    .filter(({ atMs }) => staysListed(views, candidate.url, atMs, byMs))
    .flatMap(({ atMs }) => views.findLast((view) => view.atMs <= atMs)?.candidates ?? [])
    .some(({ url }) => url === candidate.url);
}

/** Out of reach, a renamed repository's other name is as missing as one that never was. */
function mayBeMissing({ deeds, views }: Evidence, { url }: Candidate, byMs: number): boolean {
  const timesOf = (what: string): number[] =>
    deeds.filter((deed) => deed.do === what && deed.atMs <= byMs).map(({ atMs }) => atMs);
  const listedAtMs =
    views.find(({ candidates }) => candidates.some((each) => each.url === url))?.atMs ?? byMs;
  // Access is lost and regained by turns.
  const changes = timesOf("access");
  const wasOutOfReach = changes.length % 2 === 1 || changes.some((atMs) => atMs >= listedAtMs);
  return wasOutOfReach && timesOf("rename").length > 0;
}

export function showsNoFollower(
  evidence: Evidence,
  view: View,
  subject: number,
  atMs: number,
): boolean {
  return candidatesFor(evidence.calls, view, subject, atMs).every(
    (each) => mayBeMissing(evidence, each, atMs) && !isNameKnown(evidence, each, atMs),
  );
}
