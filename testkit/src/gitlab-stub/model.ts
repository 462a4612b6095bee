import { hash } from "node:crypto";
import { type Clock, MINUTE_MS, SECOND_MS } from "@homeward/base";

export const ROLES = {
  guest: 10,
  planner: 15,
  reporter: 20,
  developer: 30,
  maintainer: 40,
  owner: 50,
};

export interface Project {
  id: number;
  path: string;
  /** REST redirects from these, and GraphQL does not know them. */
  oldPaths: string[];
  /** Each with their level, wherever they have it from. */
  members: Map<string, number>;
  isHidden: boolean;
  forkOf: Project | undefined;
}

export interface Note {
  id: number;
  author: string;
  body: string;
  system: boolean;
  internal: boolean;
  createdAtMs: number;
  updatedAtMs: number;
  editor?: string;
  discussion: { id: string; resolved: boolean; line: number | undefined };
}

export interface Issue {
  kind: "issues" | "merge_requests";
  id: number;
  iid: number;
  project: Project;
  title: string;
  description: string;
  author: string;
  createdAtMs: number;
  updatedAtMs: number;
  notes: Note[];
}

export interface MergeRequest extends Issue {
  state: "opened" | "locked" | "closed" | "merged";
  endedAtMs: number | undefined;
  sourceProject: Project;
  sourceBranch: string;
  sourceBranchExists: boolean;
  commitCount: number;
  head: string;
  committedAtMs: number;
  isDraft: boolean;
  isBehind: boolean;
  /** The truth, which `mergeStatus` shows only once a check has been started. */
  hasConflict: boolean;
  mergeStatus: "UNCHECKED" | "CAN_BE_MERGED" | "CANNOT_BE_MERGED";
  /** A blocker that comes before all but a draft, such as `REQUESTED_CHANGES`. */
  blocker: string | undefined;
  approvers: Set<string>;
  isOnTrain: boolean;
  pipeline: Pipeline | undefined;
}

export interface Job {
  id: number;
  type: "Ci::Build" | "Ci::Bridge" | "GenericCommitStatus";
  name: string;
  stage: string;
  status: "running" | "success" | "failed" | "canceled" | "manual";
  allowFailure: boolean;
  isRetried: boolean;
  atMs: number;
  failureReason?: string | undefined;
  log?: string | undefined;
  description?: string | undefined;
  downstream?: Pipeline | undefined;
  /** A trigger with `strategy: depend`. */
  depends?: boolean | undefined;
}

export interface Pipeline {
  id: number;
  project: Project;
  sha: string;
  ref: string;
  eventType: "DETACHED" | "MERGED_RESULT" | "MERGE_TRAIN" | null;
  jobs: Job[];
  /** Takes the place of what its jobs come to. */
  status?: string;
}

export interface Todo {
  id: number;
  state: "pending" | "done";
  action: string;
  author: string;
  target: Issue;
  note: Note | undefined;
  createdAtMs: number;
}

export interface Webhook {
  event: string;
  payload: object;
}

export interface State {
  clock: Pick<Clock, "now">;
  baseUrl: string;
  /** Whose the token is. */
  login: string;
  scopes: string[];
  projects: Project[];
  issues: Issue[];
  mergeRequests: MergeRequest[];
  pipelines: Pipeline[];
  todos: Todo[];
  webhooks: Webhook[];
  nextId(): number;
}

export function isBot(username: string): boolean {
  return /^(project|group)_\d+_bot/.test(username);
}

/** GraphQL's times have no fractions. */
export function timeOf(ms: number | undefined): string | null {
  return ms === undefined
    ? null
    : new Date(ms - (ms % SECOND_MS)).toISOString().replace(".000", "");
}

export function newSha(state: State): string {
  return hash("sha1", `commit ${state.nextId()}`);
}

export function projectUrl({ baseUrl }: State, { path }: Project): string {
  return `${baseUrl}/${path}`;
}

export function urlOf(state: State, { project, kind, iid }: Issue): string {
  return `${projectUrl(state, project)}/-/${kind}/${iid}`;
}

export function jobStatus({ status, depends, downstream }: Job): string {
  return depends && downstream ? pipelineStatus(downstream) : status;
}

export function pipelineStatus(pipeline: Pipeline): string {
  const counted = pipeline.jobs.filter((job) => !job.isRetried && !job.allowFailure).map(jobStatus);
  const worst = ["running", "failed", "canceled", "manual"].find((one) => counted.includes(one));
  return pipeline.status ?? worst ?? "success";
}

export function checkMergeability(mr: MergeRequest): void {
  const isBroken = mr.hasConflict || mr.commitCount === 0 || !mr.sourceBranchExists;
  mr.mergeStatus = isBroken ? "CANNOT_BE_MERGED" : "CAN_BE_MERGED";
}

/** Within a minute of the last, a change leaves `updatedAt` as it is. */
export function touch({ clock }: State, issue: Issue): void {
  if (clock.now() - issue.updatedAtMs > MINUTE_MS) issue.updatedAtMs = clock.now();
}

export type NoteDetails = Partial<Pick<Note, "system" | "internal" | "discussion">> & {
  line?: number;
};

export function addNote(
  state: State,
  issue: Issue,
  author: string,
  body: string,
  { system = false, internal = false, line, discussion }: NoteDetails = {},
): Note {
  const [id, nowMs] = [state.nextId(), state.clock.now()];
  const note: Note = {
    ...{ id, author, body, system, internal, createdAtMs: nowMs, updatedAtMs: nowMs },
    discussion: discussion ?? { id: hash("sha1", `discussion ${id}`), resolved: false, line },
  };
  issue.notes.push(note);
  touch(state, issue);
  if (system) return note;
  const event = internal ? "Confidential Note Hook" : "Note Hook";
  const target = issue.kind === "issues" ? "issue" : "merge_request";
  state.webhooks.push({ event, payload: { [target]: hookAttributes(issue) } });
  if (author === state.login) {
    // Whoever writes a note has, as GitLab sees it, dealt with all of their to-dos there.
    for (const todo of state.todos) if (todo.target === issue) todo.state = "done";
  } else if (body.toLowerCase().includes(`@${state.login}`)) {
    addTodo(state, issue, author, body.startsWith("@") ? "directly_addressed" : "mentioned", note);
  }
  return note;
}

export function addTodo(
  state: State,
  target: Issue,
  author: string,
  action: string,
  note?: Note,
): Todo {
  const createdAtMs = state.clock.now();
  const todo: Todo = {
    id: state.nextId(),
    state: "pending",
    action,
    author,
    target,
    note,
    createdAtMs,
  };
  state.todos.push(todo);
  return todo;
}

export function hookAttributes({ id, iid, project }: Issue): object {
  return { id, iid, target_project_id: project.id };
}
