import { hash } from "node:crypto";
import { type Clock, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { type Answer, failure, success } from "../../pulls/forge/answer.ts";
import { NOTHING, type Probe, type Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import { createBatches } from "./batches.ts";
import { type Client, nodesOf } from "./client.ts";
import { createMergeChecks } from "./merge-checks.ts";
import { isRunning } from "./pipelines.ts";
import {
  idsOf,
  mergeRequestField,
  readClosedAt,
  SUBJECT_COMPLEXITY,
  SUBJECT_FIELDS,
  subjectFields,
  subjectOf,
} from "./subjects.ts";

/** A note, an edit or an approval does not move `updatedAt` within a minute of its last move. */
const UPDATE_DOUBT_MS = MINUTE_MS + 5 * SECOND_MS;
/** Nothing in a glance shows that the project has been renamed. */
const MEMORY_MS = HOUR_MS;

const GLANCE =
  "state updatedAt diffHeadSha mergeStatusEnum userNotesCount headPipeline { id status finishedAt }";
const GLANCE_COMPLEXITY = 11;

const FAILED_JOBS = "jobs(statuses: [FAILED], retried: false, first: 100) { nodes { id } }";
const REST_OF_LOOK = `${SUBJECT_FIELDS} targetBranch mergedAt autoMergeEnabled autoMergeStrategy
  commitCount sourceBranchExists targetBranchExists shouldBeRebased
  approvedBy(first: 1) { nodes { username } } commits(first: 1) { nodes { authoredDate } }
  headPipeline { mergeRequestEventType ${FAILED_JOBS}
    downstream { nodes { id status ${FAILED_JOBS} downstream { nodes { id status } } } } }`;
const REST_COMPLEXITY = SUBJECT_COMPLEXITY + 44;

/** While it says one of these, GitLab has not made up its mind. */
const UNDECIDED = new Set(["UNCHECKED", "CHECKING", "PREPARING", "APPROVALS_SYNCING"]);

const pipelineGlance = z.object({
  id: z.string(),
  status: z.string(),
  finishedAt: z.string().nullable(),
});

/** GitLab keeps adding values to its enums, so none is parsed as one. */
const glanceShape = z.object({
  state: z.string(),
  updatedAt: timeShape,
  diffHeadSha: z.string().nullable(),
  mergeStatusEnum: z.string().nullable(),
  detailedMergeStatus: z.string().nullish(),
  userNotesCount: z.int().nullable(),
  headPipeline: pipelineGlance.nullable(),
});

const started = z.object({ id: z.string(), status: z.string() });
const failedJobs = nodesOf(z.object({ id: z.string() }));

const lookShape = glanceShape.extend({
  ...subjectFields.shape,
  targetBranch: z.string(),
  mergedAt: timeShape.nullable(),
  autoMergeEnabled: z.boolean(),
  autoMergeStrategy: z.string().nullable(),
  commitCount: z.int().nullable(),
  sourceBranchExists: z.boolean(),
  targetBranchExists: z.boolean(),
  shouldBeRebased: z.boolean(),
  approvedBy: nodesOf(z.object({})),
  commits: nodesOf(z.object({ authoredDate: timeShape.nullable() })),
  headPipeline: pipelineGlance
    .extend({
      mergeRequestEventType: z.string().nullable(),
      jobs: failedJobs,
      downstream: nodesOf(started.extend({ jobs: failedJobs, downstream: nodesOf(started) })),
    })
    .nullable(),
});

type Glance = z.output<typeof glanceShape>;
type Look = z.output<typeof lookShape>;

/** A look after which nothing can change without showing in a glance. */
interface Settled {
  atMs: number;
  look: Look;
  probe: Probe;
}

interface ProbeOptions {
  withConflicts: boolean;
  withMergeState: boolean;
}

/**
 * A quiet merge request gets a glance, 22 to a request. One that has changed, or still may without
 * showing it, gets a whole look, 3 to a request.
 */
export function createProbe(
  client: Client,
  clock: Clock,
  { withConflicts, withMergeState }: ProbeOptions,
): (subjects: readonly Subject[]) => Promise<Answer<Probe>>[] {
  const glance = withMergeState ? `${GLANCE} detailedMergeStatus` : GLANCE;
  const complexity = GLANCE_COMPLEXITY + (withMergeState ? 2 : 0);
  const glanceAt = createBatches(client, {
    name: "Glance",
    fragments: `fragment Seen on MergeRequest { ${glance} }`,
    complexity,
    shape: glanceShape.nullable(),
  });
  const lookAt = createBatches(client, {
    name: "Look",
    fragments: `fragment Seen on MergeRequest { ${glance} ${REST_OF_LOOK} }`,
    complexity: complexity + REST_COMPLEXITY,
    shape: lookShape.nullable(),
  });
  const startMergeChecks = createMergeChecks(client, clock);
  const settled = new Map<string, Settled>();

  async function keep(answer: Answer<Look>, askedAtMs: number): Promise<Answer<Seen>> {
    if (!answer.ok) return answer;
    const look = answer.value;
    if (look.diffHeadSha === null) return failure("missing", "GitLab knows no commit of it yet.");
    const isInDoubt = client.timeAt(askedAtMs) < look.updatedAt + UPDATE_DOUBT_MS;
    const probe = toProbe(look, look.diffHeadSha, isInDoubt ? ` at ${askedAtMs}` : "");
    if (probe.state === "closed") {
      const closedAt = await readClosedAt(client, probe.subject);
      if (!closedAt.ok) return closedAt;
      probe.closedAtMs = closedAt.value;
    }
    if (isInDoubt || (probe.state === "open" && mayChangeUnseen(look))) {
      settled.delete(probe.subject.nodeId);
    } else settled.set(probe.subject.nodeId, { atMs: askedAtMs, look, probe });
    return success({ look, probe });
  }

  function lookAtAll(subjects: readonly Subject[]): Map<Subject, Promise<Answer<Seen>>> {
    const askedAtMs = clock.now();
    const answers = lookAt(subjects.map(fieldOf)).map(async (one) => keep(await one, askedAtMs));
    return new Map(answers.map((answer, index) => [subjects[index] as Subject, answer]));
  }

  /** Undefined for each that has changed. */
  function glanceAtAll(known: Settled[]): Promise<Answer<Seen> | undefined>[] {
    return glanceAt(known.map(({ probe }) => fieldOf(probe.subject))).map(async (asked, index) => {
      const [answer, before] = [await asked, known[index] as Settled];
      if (!answer.ok) return answer;
      return markOf(answer.value) === markOf(before.look) ? success(before) : undefined;
    });
  }

  function seeAll(subjects: readonly Subject[]): Promise<Answer<Seen>>[] {
    for (const [nodeId, { atMs }] of settled) {
      if (Math.abs(clock.now() - atMs) >= MEMORY_MS) settled.delete(nodeId);
    }
    const quiet = subjects.filter(({ nodeId }) => settled.has(nodeId));
    const looks = lookAtAll(subjects.filter(({ nodeId }) => !settled.has(nodeId)));
    const glances = glanceAtAll(quiet.flatMap(({ nodeId }) => settled.get(nodeId) ?? []));
    const changed = Promise.all(glances).then((answers) =>
      lookAtAll(quiet.filter((_, index) => answers[index] === undefined)),
    );
    const glanceOf = new Map(quiet.map((subject, index) => [subject, glances[index]]));
    return subjects.map(
      async (subject) =>
        (await (looks.get(subject) ?? glanceOf.get(subject))) ??
        ((await changed).get(subject) as Promise<Answer<Seen>>),
    );
  }

  return (subjects) => {
    const answers = seeAll(subjects);
    const checksStarted = Promise.all(answers).then((all) => {
      const seen = all.flatMap((answer) => (answer.ok ? answer.value : []));
      return startMergeChecks(withConflicts ? seen.map(toMergeCheck) : []);
    });
    // The last answer waits for that, so that a poll which has ended leaves no request behind.
    return answers.map(async (asked, index) => {
      if (index === answers.length - 1) await checksStarted;
      const answer = await asked;
      if (!answer.ok) return answer;
      const { probe } = answer.value;
      return success({ ...probe, subject: { ...probe.subject } });
    });
  };
}

type Seen = Pick<Settled, "look" | "probe">;

function fieldOf(subject: Subject): string {
  return mergeRequestField(idsOf(subject).id, "...Seen");
}

function toMergeCheck({ look, probe }: Seen): { subject: Subject; isDue: boolean } {
  const isUnchecked = !/^(CAN|CANNOT)_BE_MERGED$/.test(look.mergeStatusEnum ?? "");
  return { subject: probe.subject, isDue: probe.state === "open" && isUnchecked };
}

function markOf(glance: Glance): string {
  const { state, updatedAt, diffHeadSha, mergeStatusEnum, detailedMergeStatus } = glance;
  const { id, status, finishedAt } = glance.headPipeline ?? {};
  const merging = [state, diffHeadSha, mergeStatusEnum, detailedMergeStatus];
  return JSON.stringify([merging, updatedAt, glance.userNotesCount, id, status, finishedAt]);
}

function downstreamOf({ headPipeline }: Look): string[] {
  const children = headPipeline?.downstream ?? [];
  return children.flatMap((child) => [child, ...child.downstream]).map(({ status }) => status);
}

/** A job can fail while its pipeline runs on, and a child can run or be retried under a green parent. */
function mayChangeUnseen(look: Look): boolean {
  const isUnderWay = look.headPipeline !== null && isRunning(look.headPipeline.status);
  return isUnderWay || downstreamOf(look).some((status) => status !== "SUCCESS");
}

function toProbe(look: Look, head: string, doubt: string): Probe {
  const { state, updatedAt, userNotesCount, headPipeline, detailedMergeStatus } = look;
  const words = `${userNotesCount} by ${updatedAt}${doubt}`;
  const conflicting = isConflicting(look);
  const isDecided = detailedMergeStatus && !UNDECIDED.has(detailedMergeStatus);
  return {
    subject: subjectOf(look),
    // The state `locked` lasts for the moment of a merge, which can still fail.
    state: state === "merged" || state === "closed" ? state : "open",
    closedAtMs: look.mergedAt ?? undefined,
    updatedAtMs: updatedAt + UPDATE_DOUBT_MS,
    head,
    headCommittedAtMs: look.commits[0]?.authoredDate ?? undefined,
    baseBranch: look.targetBranch,
    conflicting,
    mergeAllowed: isDecided ? detailedMergeStatus === "MERGEABLE" : undefined,
    // The field `approved` is true whenever no approval is required.
    approved: look.approvedBy.length > 0,
    behind: conflicting === undefined ? undefined : look.shouldBeRebased && !conflicting,
    queued: look.autoMergeEnabled && look.autoMergeStrategy === "merge_train",
    rollup: rollupOf(look),
    fingerprints: {
      comments: userNotesCount === 0 ? NOTHING : words,
      reviews: words,
      checks: hash("sha1", JSON.stringify(headPipeline)),
      // A project whose pipelines are its branches' has no merge trains.
      ejection: headPipeline?.mergeRequestEventType ? `${words} ${headPipeline.status}` : NOTHING,
    },
  };
}

/** The field `conflicts` is false until the check has run, and a draft hides the detailed status. */
function isConflicting(look: Look): boolean | undefined {
  if (look.mergeStatusEnum === "CAN_BE_MERGED") return false;
  const hasBothSides = look.commitCount && look.sourceBranchExists && look.targetBranchExists;
  return look.mergeStatusEnum === "CANNOT_BE_MERGED" && hasBothSides ? true : undefined;
}

function rollupOf(look: Look): Probe["rollup"] {
  if (look.headPipeline === null) return "none";
  const statuses = [look.headPipeline.status, ...downstreamOf(look)];
  if (statuses.includes("FAILED")) return "failing";
  return statuses.every((status) => status === "SUCCESS") ? "passing" : "pending";
}
