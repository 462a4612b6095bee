import type { Issue, Permission, Pull, Repository } from "../model.ts";
import { identify, register, type State } from "../state.ts";
import { announce } from "../webhooks.ts";
import { type CheckActions, checkActions } from "./checks.ts";
import { createCommit } from "./commits.ts";
import {
  newConversation,
  open,
  type StubSubject,
  type SubjectDetails,
  subjectActions,
} from "./conversation.ts";
import { commitIn, openPull, type PullDetails, pullActions, type StubPull } from "./pull.ts";

export interface StubRepository {
  readonly model: Repository;
  readonly url: string;
  /** The checks of the base branch's tip. */
  readonly base: CheckActions;
  openPull(details?: PullDetails): StubPull;
  openIssue(details?: SubjectDetails): StubSubject<Issue>;
  /** Those opened through the API too. */
  pulls(): StubPull[];
  fork(owner: string): StubRepository;
  /** The stub's own account starts as admin, `reviewer` may write, and everyone else may read. */
  grant(login: string, permission: Permission): void;
  /** A new owner makes it a transfer. */
  rename(fullName: string): void;
  loseAccess(): void;
  regainAccess(): void;
  /** A new commit on the base branch, after which no pull request's mergeability is known. */
  moveBase(): void;
  /** A notification about a workflow run, whose subject has no URL. */
  notifyOfWorkflowRun(): void;
}

export function pullsOf(repository: Repository): Pull[] {
  return [...repository.subjects.values()].filter((subject) => subject.type === "PullRequest");
}

function createRepository(state: State, fullName: string): Repository {
  const base = createCommit(state);
  const repository = register<Repository>(state, {
    type: "Repository",
    ...identify(state, "R"),
    fullName,
    parent: undefined,
    reachable: true,
    permissions: new Map([
      [state.login.toLowerCase(), "admin"],
      ["reviewer", "write"],
    ]),
    base,
    commits: new Map([[base.oid, base]]),
    subjects: new Map(),
  });
  state.repositories.set(fullName.toLowerCase(), repository);
  return repository;
}

/** Makes the repository unless it exists. */
export function repositoryActions(state: State, fullName: string): StubRepository {
  const model = state.repositories.get(fullName.toLowerCase()) ?? createRepository(state, fullName);
  return {
    model,
    get url(): string {
      return `${state.addresses.webUrl}/${model.fullName}`;
    },
    base: checkActions(state, () => ({ repository: model, commit: model.base, event: "push" })),
    openPull: (details = {}) => pullActions(state, openPull(state, model, details)),
    openIssue(details: SubjectDetails = {}): StubSubject<Issue> {
      const issue: Issue = { type: "Issue", ...newConversation(state, "I", model, details) };
      open(state, issue);
      return subjectActions(state, issue);
    },
    pulls: () => pullsOf(model).map((pull) => pullActions(state, pull)),
    fork(owner: string): StubRepository {
      const fork = repositoryActions(state, model.fullName.replace(/^[^/]+/, owner));
      fork.model.parent = model;
      return fork;
    },
    grant: (login, permission) => void model.permissions.set(login.toLowerCase(), permission),
    rename(newName: string): void {
      model.fullName = newName;
      state.repositories.set(newName.toLowerCase(), model);
      announce(state, "repository", model, { action: "renamed" });
    },
    loseAccess: () => void Object.assign(model, { reachable: false }),
    regainAccess: () => void Object.assign(model, { reachable: true }),
    moveBase(): void {
      model.base = commitIn(state, model);
      for (const pull of pullsOf(model)) pull.mergeabilityKnownAtMs = undefined;
    },
    notifyOfWorkflowRun(): void {
      state.notifications.push({
        id: identify(state, "NT").id,
        repository: model,
        subject: undefined,
        reason: "ci_activity",
        unread: true,
        updatedAtMs: state.clock.now(),
        lastReadAtMs: undefined,
      });
    },
  };
}
