/** What exists on the stub's GitHub. Each `type` is the name of the type in GitHub's schema. */

export interface Account {
  type: "User" | "Bot";
  /** GraphQL's spelling: a bot has no `[bot]` suffix. */
  login: string;
}

/** A deleted user is null. */
export type Author = Account | null;

export type Permission = "admin" | "write" | "read" | "none";

export interface Identified {
  id: number;
  nodeId: string;
}

export interface Repository extends Identified {
  type: "Repository";
  fullName: string;
  parent: Repository | undefined;
  reachable: boolean;
  /** By login in lower case. Anyone else may read. */
  permissions: Map<string, Permission>;
  /** The tip of `main`. */
  base: Commit;
  commits: Map<string, Commit>;
  subjects: Map<number, Subject>;
}

export interface Commit extends Identified {
  type: "Commit";
  oid: string;
  committedAtMs: number;
  suites: CheckSuite[];
  statuses: Map<string, Status>;
}

interface Conversation extends Identified {
  repository: Repository;
  number: number;
  title: string;
  body: string;
  author: Author;
  createdAtMs: number;
  updatedAtMs: number;
  closedAtMs: number | undefined;
  comments: Comment[];
  requests: RequestEvent[];
}

export interface Issue extends Conversation {
  type: "Issue";
  state: "OPEN" | "CLOSED";
}

export interface Pull extends Conversation {
  type: "PullRequest";
  state: "OPEN" | "CLOSED" | "MERGED";
  branch: string;
  headRepository: Repository;
  head: Commit;
  commits: Commit[];
  isDraft: boolean;
  needsApproval: boolean;
  conflicting: boolean;
  /** When GitHub has worked out `conflicting`. It does not start until somebody asks. */
  mergeabilityKnownAtMs: number | undefined;
  reviews: Review[];
  threads: ReviewThread[];
  /** The base has moved, and its rules want branches to be up to date. */
  isBehind: boolean;
  /** The commit that the merge queue is testing. */
  mergeCommit: Commit | undefined;
  removals: QueueRemoval[];
}

export interface QueueRemoval extends Identified {
  type: "RemovedFromMergeQueueEvent";
  reason: string;
  beforeCommit: Commit;
  createdAtMs: number;
}

export type Subject = Issue | Pull;

export interface Words extends Identified {
  author: Author;
  body: string;
  createdAtMs: number;
  updatedAtMs: number;
  lastEdit?: { atMs: number; by: Author };
}

export interface Comment extends Words {
  type: "IssueComment";
  subject: Subject;
}

export type Verdict = "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED";

export interface Review extends Words {
  type: "PullRequestReview";
  subject: Pull;
  state: Verdict | "PENDING" | "DISMISSED";
  submittedAtMs: number | undefined;
  commit: Commit;
  comments: InlineComment[];
}

export interface InlineComment extends Words {
  type: "PullRequestReviewComment";
  review: Review;
  thread: ReviewThread;
}

export interface ReviewThread extends Identified {
  type: "PullRequestReviewThread";
  subject: Pull;
  commit: Commit;
  path: string;
  line: number | undefined;
  startLine: number | undefined;
  diffHunk: string;
  isResolved: boolean;
  comments: InlineComment[];
}

export interface RequestEvent extends Identified {
  type: "ReviewRequestedEvent" | "AssignedEvent";
  actor: Author;
  target: Account;
  createdAtMs: number;
}

export type Conclusion =
  | "success"
  | "failure"
  | "neutral"
  | "cancelled"
  | "skipped"
  | "timed_out"
  | "action_required"
  | "stale"
  | "startup_failure";

interface WorkflowRun extends Identified {
  workflow: string;
  workflowId: number;
  event: string;
  runNumber: number;
  attempt: number;
}

export interface CheckSuite extends Identified {
  type: "CheckSuite";
  repository: Repository;
  commit: Commit;
  /** Absent for an app other than GitHub Actions. */
  run: WorkflowRun | undefined;
  neverStarted: boolean;
  /** Says how it stands, whatever its checks do. */
  outcome?: Conclusion | "running";
  checkRuns: CheckRun[];
  createdAtMs: number;
  updatedAtMs: number;
}

export interface Annotation {
  path: string;
  line: number;
  message: string;
  level?: "failure" | "warning" | "notice";
}

/** A function gives the log piece by piece, so that a huge one is never held in memory. */
export type JobLog = string | (() => Iterable<string>);

export interface CheckRun extends Identified {
  type: "CheckRun";
  suite: CheckSuite;
  name: string;
  /** Absent while it runs. */
  conclusion: Conclusion | undefined;
  /** A job that deploys to a protected environment, until somebody lets it. */
  awaitsApproval: boolean;
  startedAtMs: number;
  endedAtMs: number | undefined;
  output: { title?: string; summary?: string; text?: string };
  steps: { name: string; conclusion: Conclusion }[];
  annotations: Annotation[];
  log: JobLog | undefined;
}

export interface Status extends Identified {
  type: "StatusContext";
  context: string;
  state: "success" | "failure" | "error" | "pending";
  description: string | undefined;
  createdAtMs: number;
}

export interface Notification {
  id: number;
  repository: Repository;
  /** Absent for a workflow run, which has no address in the API. */
  subject: Subject | undefined;
  reason: string;
  unread: boolean;
  updatedAtMs: number;
  lastReadAtMs: number | undefined;
}

export interface Reaction {
  /** What it is on. */
  nodeId: string;
  login: string;
  content: string;
}

export type Node =
  | Repository
  | Commit
  | Subject
  | Comment
  | Review
  | InlineComment
  | ReviewThread
  | CheckSuite
  | CheckRun;
