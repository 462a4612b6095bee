import { MINUTE_MS } from "@homeward/base";
import { success } from "../api/answer.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { type Said, wordsOf } from "../event-content.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import { type Answer, type Checks, type Detail, NOTHING, type Probe } from "../observation.ts";
import { isOwnReply } from "../public-lane/own-reply.ts";
import { isSince } from "../whole-seconds.ts";
import type { Baseline, Sweep } from "./baseline.ts";
import { failureTopic } from "./detect.ts";
import { stillRead, watchesCi } from "./sweep.ts";

/** A comment can appear in GitHub's lists a little after a later one. */
const COMMENT_OVERLAP_MS = 5 * MINUTE_MS;

/** What the probe pointed to, as far as it could be read. */
export interface Details {
  said: Said[];
  checks: Checks | undefined;
  /** For the next baseline. A detail that could not be read keeps its old mark, and is due again. */
  progress: Pick<Baseline, "read" | "commentsSinceMs">;
  problem: string | undefined;
}

export interface DetailsRequest {
  subject: StoredSubject;
  probe: Probe;
  viewer: string;
  sweep: Sweep | undefined;
}

export async function readDetails(
  parts: GitHubChannelParts,
  request: DetailsRequest,
): Promise<Details> {
  const { start, baseline } = request.subject;
  const before = start ? undefined : baseline;
  const details: Details = {
    said: [],
    checks: undefined,
    progress: {
      read: stillRead(before, request.sweep),
      commentsSinceMs: start?.sinceMs ?? before?.commentsSinceMs ?? 0,
    },
    problem: undefined,
  };
  await readFeedback(parts, request, details);
  await readChecks(parts, request, details);
  return details;
}

async function readFeedback(
  parts: GitHubChannelParts,
  { subject, probe, viewer }: DetailsRequest,
  details: Details,
): Promise<void> {
  const { api, inbox } = parts;
  const { progress, said } = details;
  // With nothing to read there is no request, so taking on a thousand bindings stays cheap.
  const isUntouched = !isSince(probe.updatedAtMs ?? Infinity, subject.start?.sinceMs ?? 0);
  const isEmpty = (list: Detail): boolean => isUntouched || probe.fingerprints[list] === NOTHING;

  const comments = await readIfDue(details, probe, "comments", async () =>
    isEmpty("comments") ? success([]) : api.comments(probe.subject, progress.commentsSinceMs),
  );
  for (const comment of comments ?? []) {
    const sinceMs = comment.createdAtMs - COMMENT_OVERLAP_MS;
    progress.commentsSinceMs = Math.max(progress.commentsSinceMs, sinceMs);
    if (!isOwnReply(comment, viewer)) said.push({ kind: "comment", comment });
  }

  const reviews = await readIfDue(details, probe, "reviews", async () =>
    isEmpty("reviews")
      ? success([])
      : api.reviews(probe.subject, reviewsSinceMs(parts, subject), inbox.events.isWatched),
  );
  for (const review of reviews ?? []) said.push({ kind: "review", review });
  said.sort((a, b) => wordsOf(a).createdAtMs - wordsOf(b).createdAtMs);
}

async function readChecks(
  parts: GitHubChannelParts,
  { subject, probe, sweep }: DetailsRequest,
  details: Details,
): Promise<void> {
  const { read } = details.progress;
  const rough = roughChecks(probe);
  if (probe.state !== "open" || !watchesCi(parts.config)) {
    details.checks = rough;
    delete read.checks;
    return;
  }
  if (owesFailure(parts, subject, probe)) delete read.checks;
  // On a first look the sweep has seen what the rollup cannot, and neither knows of a failure.
  const isClean = subject.start && probe.rollup !== "failing" && sweep?.suites === NOTHING;
  const checks = await readIfDue(details, probe, "checks", async () =>
    isClean && rough ? success(rough) : parts.api.checks(probe.subject),
  );
  // After a push between the two requests, these are the checks of a head that we have not seen.
  if (checks?.head === probe.head) details.checks = checks;
  else if (checks) delete read.checks;
}

/** Makes the call unless the detail was last read at the fingerprint that it has now. */
async function readIfDue<Value>(
  details: Details,
  probe: Probe,
  detail: Detail,
  call: () => Promise<Answer<Value>>,
): Promise<Value | undefined> {
  const { read } = details.progress;
  const fingerprint = probe.fingerprints[detail] ?? read[detail] ?? "unknown";
  if (read[detail] === fingerprint) return undefined;
  const answer = await call();
  if (!answer.ok) {
    if (answer.cause !== "limited") details.problem = answer.message;
    return undefined;
  }
  read[detail] = fingerprint;
  return answer.value;
}

function reviewsSinceMs({ inbox }: GitHubChannelParts, { start, baseline }: StoredSubject): number {
  return Math.max(
    start?.sinceMs ?? baseline?.reviewsSinceMs ?? 0,
    inbox.marks.get("forgotten") ?? 0,
  );
}

function roughChecks({ head, rollup }: Probe): Checks | undefined {
  return rollup && { head, verdict: rollup, failed: [] };
}

/** The checks have not changed, but the head is new to us or its failure may be raised again. */
function owesFailure({ inbox }: GitHubChannelParts, subject: StoredSubject, probe: Probe): boolean {
  if (subject.baseline?.head !== probe.head) return true;
  return (
    subject.baseline.ci === "failing" && !inbox.topics.isUsed(subject.id, failureTopic(probe.head))
  );
}
