import { MINUTE_MS } from "@homeward/base";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { type Said, wordsOf } from "../event-content.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Answer, Checks, Detail, Probe } from "../observation.ts";
import { isOwnReply } from "../public-lane/own-reply.ts";
import type { Baseline, Sweep } from "./baseline.ts";
import { failureTopic, wholeSecond } from "./detect.ts";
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
  { subject, probe, viewer, sweep }: DetailsRequest,
): Promise<Details> {
  const { api, inbox } = parts;
  const { start } = subject;
  const before = start ? undefined : subject.baseline;
  const commentsSinceMs = start?.sinceMs ?? before?.commentsSinceMs ?? 0;
  const read = stillRead(before, sweep);
  const details: Details = {
    said: [],
    checks: undefined,
    progress: { read, commentsSinceMs },
    problem: undefined,
  };

  async function readIfDue<Value>(
    detail: Detail,
    call: () => Promise<Answer<Value>>,
  ): Promise<Value | undefined> {
    const fingerprint = probe.fingerprints[detail];
    if (read[detail] !== undefined && read[detail] === (fingerprint ?? read[detail])) return;
    const answer = await call();
    if (answer.ok) {
      read[detail] = fingerprint ?? "unknown";
      return answer.value;
    }
    if (answer.cause !== "limited") details.problem = answer.message;
    return undefined;
  }

  // Nothing was said since the watch began, so taking on a thousand old bindings stays cheap.
  const isUntouched = start && (probe.updatedAtMs ?? Infinity) < wholeSecond(start.sinceMs);
  const nothing = async (): Promise<Answer<never[]>> => ({ ok: true, value: [] });

  const comments = await readIfDue(
    "comments",
    isUntouched ? nothing : () => api.comments(probe.subject, commentsSinceMs),
  );
  for (const comment of comments ?? []) {
    const sinceMs = comment.createdAtMs - COMMENT_OVERLAP_MS;
    details.progress.commentsSinceMs = Math.max(details.progress.commentsSinceMs, sinceMs);
    if (!isOwnReply(comment, viewer)) details.said.push({ kind: "comment", comment });
  }

  const reviews = await readIfDue(
    "reviews",
    isUntouched
      ? nothing
      : () => api.reviews(probe.subject, reviewsSinceMs(parts, subject), inbox.events.isWatched),
  );
  for (const review of reviews ?? []) details.said.push({ kind: "review", review });
  details.said.sort((a, b) => wordsOf(a).createdAtMs - wordsOf(b).createdAtMs);

  if (probe.state !== "open" || !watchesCi(parts.config)) {
    details.checks = roughChecks(probe);
    delete read.checks;
    return details;
  }
  if (owesFailure(parts, subject, probe)) delete read.checks;
  const rough = start?.quiet && probe.rollup !== "failing" ? roughChecks(probe) : undefined;
  const checks = await readIfDue("checks", async () =>
    rough ? { ok: true, value: rough } : api.checks(probe.subject),
  );
  // After a push between the two requests, these are the checks of a head that we have not seen.
  if (checks?.head === probe.head) details.checks = checks;
  else if (checks) delete read.checks;
  return details;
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
