/**
 * What the adapter can learn from a forge, in our own words. Times are milliseconds since the epoch,
 * by the forge's clock. `undefined` always means "the forge did not say", and is never read as a value.
 */

/** `login` has no `[bot]` suffix, however the forge spelled it. A deleted user is `ghost`. */
export interface Author {
  login: string;
  isBot: boolean;
}

export const GHOST: Author = { login: "ghost", isBot: false };

/** A pull request or an issue. `nodeId` is unique on its host, and survives a rename or a transfer. */
export interface Subject {
  nodeId: string;
  type: "pull" | "issue";
  /** `owner/name`, as the forge spells it now. */
  repository: string;
  number: number;
  url: string;
  title: string;
  author: Author;
  createdAtMs: number;
}

export type PrState = "open" | "closed" | "merged";

/** The cheap look. A fingerprint changes when the details behind it may have. */
export interface Probe {
  subject: Subject;
  state: PrState;
  closedAtMs: number | undefined;
  /** Comments and reviews move it; checks do not. */
  updatedAtMs: number | undefined;
  head: string;
  headCommittedAtMs: number | undefined;
  baseBranch: string;
  conflicting: boolean | undefined;
  /** The forge would let it merge now: no draft, no conflict, no missing review or required check. */
  mergeAllowed: boolean | undefined;
  approved: boolean;
  /** It may not merge until it has the base's latest commits. */
  behind?: boolean | undefined;
  /** It is in a merge queue. */
  queued?: boolean | undefined;
  /** A rough verdict. `passing` and `none` are believed; the others can count superseded runs. */
  rollup: Checks["verdict"] | undefined;
  fingerprints: Partial<Record<Detail, string | undefined>>;
}

/** The fingerprint of a list with no items. */
export const NOTHING = "";

export type Detail = "comments" | "reviews" | "checks" | "ejection";

export interface Comment {
  /** Unique among the host's comments and reviews. */
  nodeId: string;
  /** The number that REST and the comment's URL use. */
  databaseId: string;
  author: Author;
  body: string;
  url: string;
  createdAtMs: number;
  /** Its latest edit. A forge that does not say whose it was gives the author. */
  edit?: { atMs: number; by: Author } | undefined;
  /** Only the project's own people can read it. */
  isInternal?: boolean;
  /** Never set by a forge: `body` is only what that edit brought, and `createdAtMs` is its time. */
  isEdit?: boolean;
}

export interface InlineComment extends Comment {
  /** Empty for a reply in a thread that is on no file. */
  path: string;
  line: number | undefined;
  startLine: number | undefined;
  diffHunk: string;
  threadId: string | undefined;
  /** The id that a reply must name: that of the thread's first comment. */
  replyToId: string;
  /** What was said earlier in its thread, oldest first. */
  answers: Pick<Comment, "author" | "body" | "edit">[];
  /** Never set by a forge: the thread's first comment was new in the same look. */
  cameWithThread?: boolean;
}

/**
 * A submitted review. Its `createdAtMs` is the time of submission. Only its author is gated, so all
 * of its comments must be theirs, and it never grows: a reply comes as a review of its own, which has
 * no body, the verdict `commented`, and that one comment.
 */
export interface Review extends Comment {
  verdict: "approved" | "changes_requested" | "commented" | "dismissed";
  comments: InlineComment[];
}

export interface FailedCheck {
  kind: "check_run" | "status" | "workflow_not_started";
  name: string;
  workflow: string | undefined;
  conclusion: string;
  url: string | undefined;
  /** The id under which the forge keeps its job or log. */
  databaseId: string | undefined;
  /** What the CI service itself says of it: a status's description, or a check's report. */
  reason?: string | undefined;
  endedAtMs?: number | undefined;
  /** The run that it is a job of, if the forge can run that again. */
  runId?: string | undefined;
  /** Which attempt of its run this is, from 1. */
  attempt?: number | undefined;
}

/** CI on one commit, without superseded runs. `failed` is empty when the names cannot be read. */
export interface Checks {
  head: string;
  verdict: "failing" | "pending" | "passing" | "none";
  failed: FailedCheck[];
  /** For each thing that is still running, the id of its run, or else its name. */
  unfinished?: string[];
}

/** A merge queue has put the pull request out, for a reason that is the pull request's to mend. */
export interface Ejection {
  id: string;
  atMs: number;
  cause: "checks" | "conflict";
  /** Those of the commit that the queue tested. */
  checks: Checks | undefined;
}

export interface JobLog {
  /** The lines that best explain the failure. */
  logExcerpt: string | undefined;
  /** The best of those, for a prompt that tells of many failures. */
  logBrief?: string;
  /** The log itself, if it is longer than an excerpt. Read it with `unpackLog`. */
  packedLog?: string;
}

/** A failed check, with as much of the rest as could be read. */
export interface CheckFailure extends FailedCheck, JobLog {
  /** Whether the forge blames its own runners, if it says why a job failed. */
  isInfrastructure?: boolean | undefined;
  failedSteps: string[];
  annotations: { path: string; line: number | undefined; message: string }[];
  /** Annotations beyond the ones kept. */
  moreAnnotations: number;
  failsOnBase: boolean | undefined;
}

const MAX_FAILURES_NAMED = 20;
/** Each costs requests and a download, and in a build matrix most repeat the first. */
export const MAX_FAILURES_EXPLAINED = 5;

/** The failures that an alert names, for a forge to fill in. */
export function unexplainedFailures({ failed }: Checks): CheckFailure[] {
  return failed.slice(0, MAX_FAILURES_NAMED).map((check) => ({
    ...check,
    failedSteps: [],
    annotations: [],
    moreAnnotations: 0,
    logExcerpt: undefined,
    failsOnBase: undefined,
  }));
}
