import type { Clock } from "@homeward/base";
import { MINUTE_MS } from "@homeward/base";
import type { Answer } from "../forge/answer.ts";
import { success } from "../forge/answer.ts";
import type { Forge } from "../forge/forge.ts";
import { isOwnReply } from "../forge/forge.ts";
import type { Checks, Detail, Ejection, Probe } from "../forge/observation.ts";
import { NOTHING } from "../forge/observation.ts";
import { isSince } from "../forge/time.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline, Sweep } from "../kinds/baseline.ts";
import { untoldFailures } from "../kinds/ci-failure.ts";
import type { Said } from "../kinds/comment.ts";
import { newWords } from "./new-words.ts";

/** A comment can appear in a forge's lists a little after a later one. */
const COMMENT_OVERLAP_MS = 5 * MINUTE_MS;
/** A re-run that has not shown by then did not happen. */
const RERUN_SHOWS_MS = 2 * MINUTE_MS;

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
  isCiUnread?: boolean;
  ejection?: Ejection | undefined;
  /** For the next baseline. A detail that could not be read keeps its old mark, and is due again. */
  progress: Pick<Baseline, "read" | "commentsSinceMs">;
  problem: string | undefined;
}

export function createDetailsReader(
  inbox: Inbox,
  forge: Pick<Forge, "comments" | "reviews" | "checks" | "ejection">,
  clock: Clock,
  { readsChecks, tellsPass }: { readsChecks: boolean; tellsPass: boolean },
): (subject: StoredSubject, seen: Seen) => Promise<Details> {
  async function readFeedback(
    { id, start, baseline }: StoredSubject,
    { probe, viewer }: Seen,
    details: Details,
  ): Promise<void> {
    const { progress } = details;
    const said: Said[] = [];
    const watchedSinceMs = start?.sinceMs ?? baseline?.reviewsSinceMs ?? 0;
    const forgottenMs = inbox.marks.get("forgotten") ?? 0;
    // With nothing to read there is no request, so taking on a thousand bindings stays cheap.
    const isUntouched = !isSince(probe.updatedAtMs ?? Infinity, start?.sinceMs ?? 0);
    const isEmpty = (list: Detail): boolean => isUntouched || probe.fingerprints[list] === NOTHING;

    const comments = await readIfDue(details, probe, "comments", async () =>
      isEmpty("comments") ? success([]) : forge.comments(probe.subject, progress.commentsSinceMs),
    );
    for (const comment of comments ?? []) {
      const sinceMs = (comment.edit?.atMs ?? comment.createdAtMs) - COMMENT_OVERLAP_MS;
      progress.commentsSinceMs = Math.max(progress.commentsSinceMs, sinceMs);
      if (!isOwnReply(comment, viewer)) said.push({ kind: "comment", comment });
    }

    const reviews = await readIfDue(details, probe, "reviews", async () => {
      if (isEmpty("reviews")) return success([]);
      const sinceMs = Math.max(watchedSinceMs, forgottenMs);
      return forge.reviews(probe.subject, sinceMs, inbox.events.isWatched);
    });
    for (const review of reviews ?? []) said.push({ kind: "review", review });
    const stored = (): Said[] => inbox.events.said(id);
    details.said = newWords(said, { stored, watchedSinceMs, forgottenMs });
  }

  async function readChecks(
    subject: StoredSubject,
    { probe }: Seen,
    details: Details,
  ): Promise<void> {
    const { read } = details.progress;
    const rough = probe.rollup && { head: probe.head, verdict: probe.rollup, failed: [] };
    if (probe.state !== "open" || !readsChecks) {
      details.checks = rough;
      delete read.checks;
      return;
    }
    if (owesFailure(subject, probe) || owesPass(subject)) delete read.checks;
    const isClean = subject.start && (probe.rollup === "passing" || probe.rollup === "none");
    const checks = await readIfDue(details, probe, "checks", async () =>
      isClean && rough ? success(rough) : forge.checks(probe.subject),
    );
    // After a push between the two requests, these are the checks of a head that we have not seen.
    if (checks?.head === probe.head && !predatesRerun(checks, subject.baseline))
      details.checks = checks;
    else if (checks) delete read.checks;
    details.isCiUnread = isDue(details, probe, "checks");
  }

  /** The checks have not changed, but the head is new to us or its failure may be raised again. */
  function owesFailure({ id, baseline }: StoredSubject, { head }: Probe): boolean {
    if (baseline?.head !== head) return true;
    const { ci, failed = [] } = baseline;
    return ci === "failing" && untoldFailures(head, failed, inbox.topics.used(id)).length > 0;
  }

  /** A failure whose send was unclear can turn out to be delivered only after CI has been seen to pass. */
  function owesPass({ id, baseline }: StoredSubject): boolean {
    return tellsPass && baseline?.ci === "passing" && inbox.events.failureOutstanding(id);
  }

  function predatesRerun({ failed }: Checks, { rerun }: Partial<Baseline> = {}): boolean {
    if (rerun === undefined || Math.abs(clock.now() - rerun.atMs) > RERUN_SHOWS_MS) return false;
    return failed.some(({ url = "" }) => rerun.urls.includes(url));
  }

  async function readEjection(
    { start, baseline }: StoredSubject,
    { probe }: Seen,
    details: Details,
  ): Promise<void> {
    const { ejection: read } = forge;
    const isOut = probe.state === "open" && !probe.queued;
    if (!read || !isOut || probe.fingerprints.ejection === NOTHING) return;
    const ejection = await readIfDue(details, probe, "ejection", () => read(probe.subject));
    const watchedSinceMs = start?.sinceMs ?? baseline?.reviewsSinceMs ?? 0;
    const sinceMs = Math.max(watchedSinceMs, probe.headCommittedAtMs ?? 0);
    if (!ejection || !isSince(ejection.atMs, sinceMs)) return;
    // Whether it is the conflict that was told already shows only once the forge has worked that out.
    const isInDoubt = baseline?.conflicting && probe.conflicting === undefined;
    if (ejection.cause === "conflict" && isInDoubt) delete details.progress.read.ejection;
    else details.ejection = ejection;
  }

  return async (subject, seen) => {
    const { start, baseline } = subject;
    const before = start ? undefined : baseline;
    const commentsSinceMs = start?.sinceMs ?? before?.commentsSinceMs ?? 0;
    const progress = { read: stillRead(before, seen.sweep), commentsSinceMs };
    const details: Details = { said: [], checks: undefined, progress, problem: undefined };
    await readFeedback(subject, seen, details);
    await readChecks(subject, seen, details);
    await readEjection(subject, seen, details);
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
  if (!isDue(details, probe, detail)) return undefined;
  const answer = await call();
  if (!answer.ok) {
    if (answer.cause !== "limited") details.problem = answer.message;
    return undefined;
  }
  details.progress.read[detail] = probe.fingerprints[detail] ?? "unknown";
  return answer.value;
}

function isDue({ progress: { read } }: Details, { fingerprints }: Probe, detail: Detail): boolean {
  return read[detail] !== (fingerprints[detail] ?? read[detail] ?? "unknown");
}

/** The baseline's marks of what has been read, less those that this sweep has put in doubt. */
function stillRead(before: Baseline | undefined, sweep: Sweep | undefined): Baseline["read"] {
  const { comments, reviews, ...rest } = before?.read ?? {};
  const hasMoved = sweep !== undefined && sweep.updatedAtMs !== before?.sweep?.updatedAtMs;
  return hasMoved ? rest : { comments, reviews, ...rest };
}
