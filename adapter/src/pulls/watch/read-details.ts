import { MINUTE_MS } from "@homeward/base";
import type { Answer } from "../forge/answer.ts";
import { success } from "../forge/answer.ts";
import type { Forge } from "../forge/forge.ts";
import { isOwnReply } from "../forge/forge.ts";
import type { Checks, Detail, Probe } from "../forge/observation.ts";
import { NOTHING } from "../forge/observation.ts";
import { isSince } from "../forge/time.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline, Sweep } from "../kinds/baseline.ts";
import { failureTopic } from "../kinds/ci-failure.ts";
import type { Said } from "../kinds/comment.ts";
import { wordsOf } from "../kinds/comment.ts";

/** A comment can appear in a forge's lists a little after a later one. */
const COMMENT_OVERLAP_MS = 5 * MINUTE_MS;

/** What the shared probe saw of one pull request, and as whom. */
export interface Seen {
  probe: Probe;
  sweep: Sweep | undefined;
  viewer: string;
}

/** What the probe pointed to, as far as it could be read. */
export interface Details {
  said: Said[];
  checks: Checks | undefined;
  /** For the next baseline. A detail that could not be read keeps its old mark, and is due again. */
  progress: Pick<Baseline, "read" | "commentsSinceMs">;
  problem: string | undefined;
}

export function createDetailsReader(
  inbox: Inbox,
  forge: Pick<Forge, "comments" | "reviews" | "checks">,
  readsChecks: boolean,
): (subject: StoredSubject, seen: Seen) => Promise<Details> {
  async function readFeedback(
    { start, baseline }: StoredSubject,
    { probe, viewer }: Seen,
    details: Details,
  ): Promise<void> {
    const { progress, said } = details;
    // With nothing to read there is no request, so taking on a thousand bindings stays cheap.
    const isUntouched = !isSince(probe.updatedAtMs ?? Infinity, start?.sinceMs ?? 0);
    const isEmpty = (list: Detail): boolean => isUntouched || probe.fingerprints[list] === NOTHING;

    const comments = await readIfDue(details, probe, "comments", async () =>
      isEmpty("comments") ? success([]) : forge.comments(probe.subject, progress.commentsSinceMs),
    );
    for (const comment of comments ?? []) {
      const sinceMs = comment.createdAtMs - COMMENT_OVERLAP_MS;
      progress.commentsSinceMs = Math.max(progress.commentsSinceMs, sinceMs);
      if (!isOwnReply(comment, viewer)) said.push({ kind: "comment", comment });
    }

    const reviews = await readIfDue(details, probe, "reviews", async () => {
      if (isEmpty("reviews")) return success([]);
      const watchedSinceMs = start?.sinceMs ?? baseline?.reviewsSinceMs ?? 0;
      const sinceMs = Math.max(watchedSinceMs, inbox.marks.get("forgotten") ?? 0);
      return forge.reviews(probe.subject, sinceMs, inbox.events.isWatched);
    });
    for (const review of reviews ?? []) said.push({ kind: "review", review });
    said.sort((a, b) => wordsOf(a).createdAtMs - wordsOf(b).createdAtMs);
  }

  async function readChecks(
    subject: StoredSubject,
    { probe, sweep }: Seen,
    details: Details,
  ): Promise<void> {
    const { read } = details.progress;
    const rough = probe.rollup && { head: probe.head, verdict: probe.rollup, failed: [] };
    if (probe.state !== "open" || !readsChecks) {
      details.checks = rough;
      delete read.checks;
      return;
    }
    if (owesFailure(subject, probe)) delete read.checks;
    // On a first look the sweep has seen what the rollup cannot, and neither knows of a failure.
    const isClean = subject.start && probe.rollup !== "failing" && sweep?.suites === NOTHING;
    const checks = await readIfDue(details, probe, "checks", async () =>
      isClean && rough ? success(rough) : forge.checks(probe.subject),
    );
    // After a push between the two requests, these are the checks of a head that we have not seen.
    if (checks?.head === probe.head) details.checks = checks;
    else if (checks) delete read.checks;
  }

  /** The checks have not changed, but the head is new to us or its failure may be raised again. */
  function owesFailure({ id, baseline }: StoredSubject, { head }: Probe): boolean {
    if (baseline?.head !== head) return true;
    return baseline.ci === "failing" && !inbox.topics.isUsed(id, failureTopic(head));
  }

  return async (subject, seen) => {
    const { start, baseline } = subject;
    const before = start ? undefined : baseline;
    const commentsSinceMs = start?.sinceMs ?? before?.commentsSinceMs ?? 0;
    const progress = { read: stillRead(before, seen.sweep), commentsSinceMs };
    const details: Details = { said: [], checks: undefined, progress, problem: undefined };
    await readFeedback(subject, seen, details);
    await readChecks(subject, seen, details);
    return details;
  };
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

/** The baseline's marks of what has been read, less those that this sweep has put in doubt. */
function stillRead(before: Baseline | undefined, sweep: Sweep | undefined): Baseline["read"] {
  const { comments, reviews, checks } = before?.read ?? {};
  const hasMoved = (field: keyof Sweep): boolean =>
    sweep !== undefined && sweep[field] !== before?.sweep?.[field];
  return {
    ...(!hasMoved("updatedAtMs") && { comments, reviews }),
    ...(!hasMoved("suites") && { checks }),
  };
}
