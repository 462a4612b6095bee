/**
 * What the adapter can learn from GitHub, in our own words. Times are milliseconds since the epoch.
 * `undefined` always means "GitHub did not say", and is never read as a value.
 */

/** `login` has no `[bot]` suffix, however GitHub spelled it. A deleted user is `ghost`. */
export interface Author {
  login: string;
  isBot: boolean;
}

/** A pull request or an issue. Only `nodeId` survives a rename or a transfer. */
export interface Subject {
  nodeId: string;
  type: "pull" | "issue";
  /** `owner/name`, as GitHub spells it now. */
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
  /** GitHub would let it merge now: no draft, no conflict, no missing review or required check. */
  mergeAllowed: boolean | undefined;
  approved: boolean;
  /** A rough verdict: it counts superseded runs, and misses a workflow that never started. */
  rollup: Checks["verdict"] | undefined;
  fingerprints: Record<Detail, string | undefined>;
}

/** The fingerprint of a list with no items, and of a sweep that found no failure. */
export const NOTHING = "";

export type Detail = "comments" | "reviews" | "checks";

export interface Comment {
  nodeId: string;
  /** The number that REST and the comment's URL use. */
  databaseId: string;
  author: Author;
  body: string;
  url: string;
  createdAtMs: number;
}

export interface InlineComment extends Comment {
  path: string;
  line: number | undefined;
  startLine: number | undefined;
  diffHunk: string;
  threadId: string | undefined;
  /** The id that a reply must name: that of the thread's first comment. */
  replyToId: string;
  /** What was said earlier in its thread, oldest first. */
  answers: Pick<Comment, "author" | "body">[];
}

/** A submitted review. Its `createdAtMs` is the time of submission. */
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
  /** The check run's id, which for GitHub Actions is also the job's. */
  databaseId: string | undefined;
}

/** CI on one commit, without superseded runs. `failed` is empty when the names cannot be read. */
export interface Checks {
  head: string;
  verdict: "failing" | "pending" | "passing" | "none";
  failed: FailedCheck[];
}

/** A failed check, with as much of the rest as could be read. */
export interface CheckFailure extends FailedCheck {
  failedSteps: string[];
  annotations: { path: string; line: number | undefined; message: string }[];
  /** Annotations beyond the ones kept. */
  moreAnnotations: number;
  logExcerpt: string | undefined;
  failsOnBase: boolean | undefined;
}

/** How a call ended. Every failure is a value, and no call sleeps or retries in time. */
export type Answer<Value> =
  | { ok: true; value: Value }
  | {
      ok: false;
      /**
       * `limited`: a rate limit's wait is not over, and no request is sent until it is.
       * `rejected`: the token was refused. `forbidden`: it may not read this.
       * `missing`: deleted or out of reach, which can come back. `failed`: anything else.
       */
      cause: "limited" | "rejected" | "forbidden" | "missing" | "failed";
      message: string;
    };

export interface PrName {
  repository: string;
  number: number;
}

export interface GitHubApi {
  /** The login that the token belongs to. */
  viewer(): Promise<Answer<string>>;
  /** Batched, and follows renames. One answer for each name, in order. */
  findPulls(names: readonly PrName[]): Promise<Answer<Subject>[]>;
  /** Batched; a batch that times out is halved. One answer for each id, in order. */
  probe(nodeIds: readonly string[]): Promise<Answer<Probe>[]>;
  /** Every top-level comment created in or after the second of `sinceMs`, oldest first. */
  comments(subject: Subject, sinceMs: number): Promise<Answer<Comment[]>>;
  /** Every review submitted in or after the second of `sinceMs` that is not known yet. */
  reviews(
    subject: Subject,
    sinceMs: number,
    isKnown: (nodeId: string) => boolean,
  ): Promise<Answer<Review[]>>;
  /** CI on the PR's current head. */
  checks(subject: Subject): Promise<Answer<Checks>>;
  /**
   * The hourly sweep, batched: for each id, a fingerprint of what the probe cannot see, such as a
   * workflow that never started, or a failure that was re-run and failed again between two polls.
   */
  sweep(nodeIds: readonly string[]): Promise<Answer<string>[]>;
  /** Adds steps, annotations, the log and the base branch's result. Whatever fails is left out. */
  explainFailure(subject: Subject, checks: Checks): Promise<CheckFailure[]>;
  /** Those of the review threads that are resolved now. */
  resolvedThreads(threadIds: readonly string[]): Promise<Answer<string[]>>;
  /** Whether the user may push to the repository. */
  canWrite(repository: string, login: string): Promise<Answer<boolean>>;
  /** What GitHub last said of each quota that we use. */
  quotas(): Quota[];
  /** Whether only the share of that quota which we leave to the user remains. */
  isInReserve(resource: Quota["resource"]): boolean;
  /** Whether GitHub's latest answer was that the token is not valid. */
  isRejected(): boolean;
  /** The end of the longest rate-limit wait that is not over. */
  limitedUntilMs(): number | undefined;
}

export interface Quota {
  resource: "graphql" | "core";
  limit: number;
  remaining: number;
  resetAtMs: number;
}
