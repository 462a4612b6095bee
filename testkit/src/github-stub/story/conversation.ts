import { authorNamed } from "../accounts.ts";
import { pageUrl } from "../addresses.ts";
import { commentJson, issueJson, pullJson } from "../json.ts";
import type { Comment, Repository, RequestEvent, Subject, Words } from "../model.ts";
import { notify } from "../notify.ts";
import { BEYOND_32_BITS, identify, register, type State } from "../state.ts";
import { announce } from "../webhooks.ts";

export interface StubComment {
  readonly model: Comment;
  readonly id: number;
  readonly nodeId: string;
  readonly url: string;
  /** By its author unless given. */
  edit(body: string, by?: string): void;
  remove(): void;
}

/** What can be done to an issue and to a pull request alike. Logins are in REST's spelling. */
export interface StubSubject<Model extends Subject = Subject> {
  readonly model: Model;
  readonly nodeId: string;
  readonly number: number;
  /** Under the repository's present name. */
  readonly url: string;
  comment(login: string, body: string): StubComment;
  assign(by: string, assignee?: string): void;
  close(): void;
  reopen(): void;
  /** The bodies of the comments that were posted through the API. */
  posted(): string[];
}

export interface SubjectDetails {
  number?: number;
  title?: string;
  body?: string;
  /** The stub's own account unless given. */
  author?: string;
}

export function newWords(state: State, prefix: string, login: string, body: string): Words {
  const nowMs = state.clock.now();
  const identity = identify(state, prefix, BEYOND_32_BITS);
  return { ...identity, author: authorNamed(login), body, createdAtMs: nowMs, updatedAtMs: nowMs };
}

export function editWords(state: State, words: Words, body: string, by?: string): void {
  const atMs = state.clock.now();
  const lastEdit = { atMs, by: by === undefined ? words.author : authorNamed(by) };
  Object.assign(words, { body, updatedAtMs: atMs, lastEdit });
}

export function newConversation(
  state: State,
  prefix: string,
  repository: Repository,
  details: SubjectDetails,
): Omit<Extract<Subject, { type: "Issue" }>, "type"> {
  const number = details.number ?? Math.max(0, ...repository.subjects.keys()) + 1;
  return {
    ...newWords(state, prefix, details.author ?? state.login, details.body ?? ""),
    repository,
    number,
    title: details.title ?? `Change ${number}`,
    state: "OPEN",
    closedAtMs: undefined,
    comments: [],
    requests: [],
  };
}

export function open(state: State, subject: Subject): void {
  subject.repository.subjects.set(subject.number, register(state, subject));
  state.happenings.push({ atMs: state.clock.now(), kind: "opened", subject });
  notify(state, subject, { actor: subject.author, text: subject.body });
  touch(state, subject, "opened");
}

/** Moves `updated_at`, and announces the action. */
export function touch(state: State, subject: Subject, action: string): void {
  subject.updatedAtMs = state.clock.now();
  if (subject.type === "Issue") {
    announce(state, "issues", subject.repository, { action, issue: issueJson(state, subject) });
    return;
  }
  const fields = { action, number: subject.number, pull_request: pullJson(state, subject) };
  announce(state, "pull_request", subject.repository, fields);
}

export function changeState<Model extends Subject>(
  state: State,
  subject: Model,
  next: Model["state"],
): void {
  if (subject.state === "MERGED" || subject.state === next) return;
  subject.state = next;
  subject.closedAtMs = next === "OPEN" ? undefined : state.clock.now();
  state.happenings.push({ atMs: state.clock.now(), kind: "state-changed", subject, state: next });
  touch(state, subject, next === "OPEN" ? "reopened" : "closed");
}

export function addComment(
  state: State,
  subject: Subject,
  words: Words,
  throughApi: boolean,
): Comment {
  const comment = register<Comment>(state, { type: "IssueComment", ...words, subject });
  subject.comments.push(comment);
  state.happenings.push({ atMs: state.clock.now(), kind: "commented", comment, throughApi });
  notify(state, subject, { actor: comment.author, text: comment.body });
  announceComment(state, comment, "created");
  return comment;
}

function announceComment(state: State, comment: Comment, action: string): void {
  const { subject } = comment;
  subject.updatedAtMs = state.clock.now();
  const fields = { action, issue: issueJson(state, subject), comment: commentJson(state, comment) };
  announce(state, "issue_comment", subject.repository, fields);
}

function commentActions(state: State, comment: Comment): StubComment {
  return {
    model: comment,
    id: comment.id,
    nodeId: comment.nodeId,
    url: pageUrl(state.addresses, comment),
    edit(body: string, by?: string): void {
      editWords(state, comment, body, by);
      announceComment(state, comment, "edited");
    },
    remove(): void {
      comment.subject.comments = comment.subject.comments.filter((other) => other !== comment);
      state.nodes.delete(comment.nodeId);
      announceComment(state, comment, "deleted");
    },
  };
}

export function addRequest(
  state: State,
  subject: Subject,
  request: { type: RequestEvent["type"]; by: string; login: string },
): void {
  const { type, by, login } = request;
  const actor = authorNamed(by);
  const createdAtMs = state.clock.now();
  const target = { type: "User", login } as const;
  subject.requests.push({ type, ...identify(state, "EV"), actor, target, createdAtMs });
  const isAssignment = type === "AssignedEvent";
  if (login === state.login) {
    notify(state, subject, { actor, reason: isAssignment ? "assign" : "review_requested" });
  }
  touch(state, subject, isAssignment ? "assigned" : "review_requested");
}

export function subjectActions<Model extends Subject>(
  state: State,
  subject: Model,
): StubSubject<Model> {
  return {
    model: subject,
    nodeId: subject.nodeId,
    number: subject.number,
    get url(): string {
      return pageUrl(state.addresses, subject);
    },
    comment: (login, body) =>
      commentActions(state, addComment(state, subject, newWords(state, "IC", login, body), false)),
    assign: (by, login = state.login) =>
      addRequest(state, subject, { type: "AssignedEvent", by, login }),
    close: () => changeState<Subject>(state, subject, "CLOSED"),
    reopen: () => changeState<Subject>(state, subject, "OPEN"),
    posted: () =>
      state.happenings.flatMap((happening) =>
        happening.kind === "commented" &&
        happening.throughApi &&
        happening.comment.subject === subject
          ? [happening.comment.body]
          : [],
      ),
  };
}
