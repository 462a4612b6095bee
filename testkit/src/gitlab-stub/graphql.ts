import {
  type DocumentNode,
  type ExecutionResult,
  executeSync,
  Kind,
  parse,
  type SelectionSetNode,
  validate,
} from "graphql";
import {
  isBot,
  type Job,
  jobStatus,
  type MergeRequest,
  type Note,
  type Pipeline,
  type Project,
  pipelineStatus,
  projectUrl,
  type State,
  timeOf,
  urlOf,
} from "./model.ts";
import { SCHEMA } from "./schema.ts";

const MAX_LENGTH = 10_000;
const MAX_COMPLEXITY = 250;
const MAX_PAGE_SIZE = 100;

/** Any other field costs 1. Those at 2 read the repository. */
const COSTS: Record<string, number> = {
  ...{ diffHeadSha: 2, detailedMergeStatus: 2, shouldBeRebased: 2, commits: 2 },
  ...{ sourceBranchExists: 2, targetBranchExists: 2, mergedAt: 5 },
};
/** Each item that such a list may hold adds a hundredth to its cost. */
const SCALED = new Set(["jobs", "mergeRequests", "pipelines"]);

interface Paging {
  first?: number;
  after?: string;
}

export function answerQuery(state: State, query: string): ExecutionResult | { errors: object[] } {
  if (query.length > MAX_LENGTH) return { errors: [{ message: "Query too large" }] };
  const document = parse(query);
  const errors = validate(SCHEMA, document);
  if (errors.length > 0) return { errors };
  const complexity = complexityOf(document);
  if (complexity <= MAX_COMPLEXITY)
    return executeSync({ schema: SCHEMA, document, rootValue: root(state) });
  const message = `Query has complexity of ${complexity}, which exceeds max complexity of ${MAX_COMPLEXITY}`;
  return { errors: [{ message }] };
}

function complexityOf({ definitions }: DocumentNode): number {
  const fragments = definitions.filter((one) => one.kind === Kind.FRAGMENT_DEFINITION);

  function costOf(set: SelectionSetNode | undefined): number {
    let total = 0;
    for (const node of set?.selections ?? []) {
      if (node.kind === Kind.FRAGMENT_SPREAD) {
        total += costOf(fragments.find(({ name }) => name.value === node.name.value)?.selectionSet);
      } else if (node.kind === Kind.FIELD) {
        const first = node.arguments?.find(({ name }) => name.value === "first")?.value;
        const size = first?.kind === Kind.INT ? Number(first.value) : MAX_PAGE_SIZE;
        const own = (COSTS[node.name.value] ?? 1) + costOf(node.selectionSet);
        total += SCALED.has(node.name.value) ? Math.floor(own * (1 + size / 100)) : own;
      } else total += costOf(node.selectionSet);
    }
    return total;
  }

  return costOf(definitions.find((one) => one.kind === Kind.OPERATION_DEFINITION)?.selectionSet);
}

function page<Item>(
  items: Item[],
  { first = MAX_PAGE_SIZE, after }: Paging,
  show: (item: Item) => object,
): object {
  const start = Number(after ?? 0);
  const end = start + Math.min(first, MAX_PAGE_SIZE);
  const pageInfo = { hasNextPage: end < items.length, endCursor: String(end) };
  return { nodes: items.slice(start, end).map(show), pageInfo };
}

function user(username: string): object {
  return { username, bot: isBot(username) };
}

/** What the token may not see is null, with no error. */
function root(state: State): object {
  const ownPath = new URL(state.baseUrl).pathname.replace(/\/$/, "");

  function project(one: Project | undefined): object | null {
    if (one === undefined || one.isHidden) return null;
    const mergeRequests = (): MergeRequest[] =>
      state.mergeRequests.filter((mr) => mr.project === one);
    const pipelines = (): Pipeline[] => state.pipelines.filter((each) => each.project === one);
    return {
      fullPath: one.path,
      webUrl: projectUrl(state, one),
      mergeRequest: ({ iid }: { iid: string }) =>
        mergeRequest(mergeRequests().find((mr) => `${mr.iid}` === iid)),
      mergeRequests(filter: Paging & { state?: string; sourceBranches?: string[] }) {
        const found = mergeRequests()
          .filter((mr) => mr.state === (filter.state ?? mr.state))
          .filter(({ sourceBranch }) => filter.sourceBranches?.includes(sourceBranch) ?? true);
        return page(found, filter, (mr) => mergeRequest(mr) as object);
      },
      pipeline: ({ iid }: { iid: string }) =>
        pipeline(pipelines().find(({ id }) => `${id}` === iid)),
      pipelines(filter: Paging & { ref: string }) {
        const found = pipelines().filter(
          (each) => each.ref === filter.ref && pipelineStatus(each) !== "running",
        );
        return page(found.toReversed(), filter, (each) => pipeline(each) as object);
      },
    };
  }

  function mergeRequest(mr: MergeRequest | undefined): object | null {
    if (mr === undefined || mr.project.isHidden) return null;
    return {
      ...{ id: `gid://gitlab/MergeRequest/${mr.id}`, iid: `${mr.iid}`, projectId: mr.project.id },
      ...{ webUrl: urlOf(state, mr), title: mr.title, author: user(mr.author), state: mr.state },
      ...{ sourceBranch: mr.sourceBranch, sourceBranchExists: mr.sourceBranchExists },
      targetBranch: "main",
      targetBranchExists: true,
      diffHeadSha: mr.head,
      commitCount: mr.commitCount,
      mergeStatusEnum: mr.mergeStatus,
      detailedMergeStatus: firstBlocker(mr),
      shouldBeRebased: mr.isBehind,
      ...{ autoMergeEnabled: mr.isOnTrain, autoMergeStrategy: mr.isOnTrain ? "merge_train" : null },
      createdAt: () => timeOf(mr.createdAtMs),
      updatedAt: () => timeOf(mr.updatedAtMs),
      mergedAt: () => timeOf(mr.state === "merged" ? mr.endedAtMs : undefined),
      project: () => project(mr.project),
      sourceProject: () => project(mr.sourceProject),
      commits: (paging: Paging) =>
        page([mr.committedAtMs], paging, (ms) => ({ authoredDate: timeOf(ms) })),
      approvedBy: (paging: Paging) => page([...mr.approvers], paging, user),
      userNotesCount: () => mr.notes.filter(({ system }) => !system).length,
      notes: (paging: Paging) => page(mr.notes, paging, note),
      headPipeline: () => pipeline(mr.pipeline),
    };
  }

  function pipeline(one: Pipeline | undefined): object | null {
    if (one === undefined || one.project.isHidden) return null;
    const status = pipelineStatus(one);
    const started = one.jobs
      .flatMap(({ downstream }) => downstream ?? [])
      .filter((each) => !each.project.isHidden);
    return {
      id: `gid://gitlab/Ci::Pipeline/${one.id}`,
      iid: `${one.id}`,
      status: status.toUpperCase(),
      path: `${ownPath}/${one.project.path}/-/pipelines/${one.id}`,
      finishedAt: timeOf(status === "running" ? undefined : one.jobs.at(-1)?.atMs),
      mergeRequestEventType: one.eventType,
      project: () => project(one.project),
      downstream: () => page(started, {}, (each) => pipeline(each) as object),
      jobs(filter: Paging & { statuses?: string[]; retried?: boolean; jobKind?: string }) {
        const found = one.jobs
          .filter((each) => filter.statuses?.includes(jobStatus(each).toUpperCase()) ?? true)
          .filter(({ isRetried }) => isRetried === (filter.retried ?? isRetried))
          .filter(({ type }) => filter.jobKind !== "BRIDGE" || type === "Ci::Bridge");
        return page(found, filter, (each) => job(one, each));
      },
    };
  }

  function job({ project }: Pipeline, one: Job): object {
    const isExternal = one.type === "GenericCommitStatus";
    const detailsPath = isExternal
      ? `https://ci.example/${one.id}`
      : `${ownPath}/${project.path}/-/jobs/${one.id}`;
    return {
      id: `gid://gitlab/${one.type}/${one.id}`,
      name: one.name,
      allowFailure: one.allowFailure,
      finishedAt: timeOf(one.status === "running" ? undefined : one.atMs),
      stage: { name: one.stage },
      detailedStatus: { label: one.description ?? one.status, detailsPath },
      downstreamPipeline: () => pipeline(one.downstream),
    };
  }

  return {
    currentUser: user(state.login),
    project: ({ fullPath }: { fullPath: string }) =>
      project(state.projects.find(({ path }) => path.toLowerCase() === fullPath.toLowerCase())),
    mergeRequest: ({ id }: { id: string }) =>
      mergeRequest(state.mergeRequests.find((mr) => id.endsWith(`/MergeRequest/${mr.id}`))),
  };
}

function note({ id, author, editor, discussion, createdAtMs, updatedAtMs, ...rest }: Note): object {
  const { line, resolved } = discussion;
  return {
    ...{ ...rest, resolved, author: user(author), lastEditedBy: editor && user(editor) },
    id: `gid://gitlab/${line === undefined ? "Note" : "DiffNote"}/${id}`,
    createdAt: timeOf(createdAtMs),
    lastEditedAt: timeOf(updatedAtMs),
    discussion: { id: `gid://gitlab/Discussion/${discussion.id}` },
    position:
      line === undefined ? null : { filePath: "src/retry.ts", newLine: line, oldLine: null },
  };
}

function firstBlocker(mr: MergeRequest): string {
  if (mr.isDraft) return "DRAFT_STATUS";
  if (mr.blocker !== undefined) return mr.blocker;
  if (mr.mergeStatus !== "CAN_BE_MERGED")
    return mr.mergeStatus === "UNCHECKED" ? "UNCHECKED" : "CONFLICT";
  return mr.isBehind ? "NEED_REBASE" : "MERGEABLE";
}
