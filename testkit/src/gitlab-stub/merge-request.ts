import {
  addNote,
  hookAttributes,
  type Issue,
  type MergeRequest,
  type Note,
  type NoteDetails,
  newSha,
  type Pipeline,
  type Project,
  type State,
  touch,
  urlOf,
} from "./model.ts";
import { type StubPipeline, startPipeline } from "./pipeline.ts";

const VERDICTS = {
  approved: "approved this merge request",
  changes_requested: "requested changes",
  unapproved: "unapproved this merge request",
};
const TRAIN_REMOVAL = "removed this merge request from the merge train because";

interface StubNote {
  id: number;
  url: string;
  edit(body: string, editor?: string): void;
  reply(author: string, body: string): StubNote;
  resolve(): void;
}

export interface StubIssue<Model extends Issue = Issue> {
  model: Model;
  number: number;
  url: string;
  comment(author: string, body: string, details?: NoteDetails): StubNote;
  /** The notes of the token's own user. */
  posted(): Note[];
}

interface ReviewDetails {
  verdict?: keyof typeof VERDICTS;
  body?: string;
  comments?: { body: string; line: number }[];
}

export interface StubMergeRequest extends StubIssue<MergeRequest> {
  /** Publishes its inline notes, then its summary, then the verdict's system note. */
  review(author: string, details: ReviewDetails): { threads: StubNote[] };
  /** The head's pipeline. With a type, or if it has none, a new one. */
  pipeline(type?: Pipeline["eventType"]): StubPipeline;
  push(): void;
  /** A push to the target branch, after which nothing is known until a check is started. */
  pushToTarget(outcome?: Partial<Pick<MergeRequest, "hasConflict" | "isBehind">>): void;
  joinTrain(): StubPipeline;
  leaveTrain(reason: string): void;
  merge(): void;
  close(): void;
}

export interface Opening {
  title?: string;
  description?: string;
  author?: string;
  branch?: string;
  /** The fork that the branch is in. */
  from?: Project;
}

function newIssue(state: State, project: Project, kind: Issue["kind"], opening: Opening): Issue {
  const { title = "Retry uploads", description = "", author = state.login } = opening;
  const siblings: Issue[] = kind === "issues" ? state.issues : state.mergeRequests;
  const iid = 1 + siblings.filter((one) => one.project === project).length;
  const times = { createdAtMs: state.clock.now(), updatedAtMs: state.clock.now() };
  return {
    kind,
    id: state.nextId(),
    iid,
    project,
    title,
    description,
    author,
    ...times,
    notes: [],
  };
}

function actionsFor<Model extends Issue>(state: State, model: Model): StubIssue<Model> {
  function comment(author: string, body: string, details?: NoteDetails): StubNote {
    const note = addNote(state, model, author, body, details);
    const { id, discussion, internal } = note;
    return {
      id,
      url: `${urlOf(state, model)}#note_${id}`,
      edit(text, editor = author) {
        Object.assign(note, { body: text, editor, updatedAtMs: state.clock.now() });
        touch(state, model);
      },
      reply: (other, text) => comment(other, text, { discussion, internal }),
      resolve() {
        discussion.resolved = true;
        note.updatedAtMs = state.clock.now();
        touch(state, model);
      },
    };
  }

  const posted = (): Note[] =>
    model.notes.filter(({ author, system }) => author === state.login && !system);
  return { model, number: model.iid, url: urlOf(state, model), comment, posted };
}

export function openIssue(state: State, project: Project, opening: Opening): StubIssue {
  const model = newIssue(state, project, "issues", opening);
  state.issues.push(model);
  return actionsFor(state, model);
}

export function openMergeRequest(
  state: State,
  project: Project,
  opening: Opening,
): StubMergeRequest {
  const issue = newIssue(state, project, "merge_requests", opening);
  const model: MergeRequest = {
    ...issue,
    ...{ state: "opened", endedAtMs: undefined, isDraft: false, isBehind: false, isOnTrain: false },
    sourceProject: opening.from ?? project,
    sourceBranch: opening.branch ?? `topic-${issue.iid}`,
    sourceBranchExists: true,
    commitCount: 1,
    head: newSha(state),
    committedAtMs: issue.createdAtMs,
    ...{ hasConflict: false, mergeStatus: "CAN_BE_MERGED", blocker: undefined },
    ...{ approvers: new Set(), pipeline: undefined },
  };
  state.mergeRequests.push(model);
  const actions = actionsFor(state, model);
  let latest: StubPipeline | undefined;

  function happen(note: string, changes: Partial<MergeRequest>, author = model.author): void {
    Object.assign(model, changes);
    addNote(state, model, author, note, { system: true });
    state.webhooks.push({
      event: "Merge Request Hook",
      payload: { object_attributes: hookAttributes(model) },
    });
  }

  function pipeline(type?: Pipeline["eventType"]): StubPipeline {
    if (latest && model.pipeline && type === undefined) return latest;
    const eventType = type ?? null;
    const ending = { DETACHED: "head", MERGED_RESULT: "merge", MERGE_TRAIN: "train" };
    const ref = eventType
      ? `refs/merge-requests/${model.iid}/${ending[eventType]}`
      : model.sourceBranch;
    const sha = eventType === null || eventType === "DETACHED" ? model.head : newSha(state);
    latest = startPipeline(state, { project: model.sourceProject, sha, ref, eventType }, model);
    model.pipeline = latest.model;
    return latest;
  }

  function end(ending: "merged" | "closed"): void {
    const nowMs = state.clock.now();
    happen(ending, { state: ending, endedAtMs: nowMs, updatedAtMs: nowMs, isOnTrain: false });
  }

  return {
    ...actions,
    pipeline,
    review(author, { verdict, body, comments = [] }) {
      const threads = comments.map(({ body, line }) => actions.comment(author, body, { line }));
      if (body) actions.comment(author, body);
      if (verdict === "approved") model.approvers.add(author);
      else if (verdict) model.approvers.delete(author);
      if (verdict) happen(VERDICTS[verdict], {}, author);
      return { threads };
    },
    push() {
      const commit = { head: newSha(state), committedAtMs: state.clock.now() };
      happen("added 1 commit", { ...commit, pipeline: undefined, mergeStatus: "UNCHECKED" });
    },
    pushToTarget: (outcome) => void Object.assign(model, { mergeStatus: "UNCHECKED", ...outcome }),
    joinTrain() {
      happen("started a merge train", { isOnTrain: true });
      return pipeline("MERGE_TRAIN");
    },
    leaveTrain: (reason) => happen(`${TRAIN_REMOVAL} ${reason}.`, { isOnTrain: false }),
    merge: () => end("merged"),
    close: () => end("closed"),
  };
}
