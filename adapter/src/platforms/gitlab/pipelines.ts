import { z } from "zod";
import { type Answer, isOutOfReach, success } from "../../pulls/forge/answer.ts";
import type { Checks, FailedCheck, Subject } from "../../pulls/forge/observation.ts";
import { timeShape } from "../../pulls/forge/time.ts";
import { askOne } from "./batches.ts";
import { type Client, nodesOf, projectRoute } from "./client.ts";
import { idsOf, mergeRequestField, plainId } from "./subjects.ts";

/** With the head's own. What lies beyond keeps CI from reading as green. */
const MAX_PIPELINES = 20;

/** These wait for a person or a time, or were stopped: neither red nor green. Any other runs. */
const STANDING_STILL = new Set(["CANCELED", "SKIPPED", "MANUAL", "SCHEDULED"]);

const PIPELINE = `fragment Jobs on Pipeline {
  id path status mergeRequestEventType project { fullPath }
  failed: jobs(statuses: [FAILED], retried: false, first: 100) {
    nodes { id name allowFailure finishedAt stage { name } detailedStatus { label detailsPath } }
  }
  retried: jobs(retried: true, first: 100) { nodes { name } }
  triggers: jobs(jobKind: BRIDGE, retried: false, first: 100) {
    nodes { id name allowFailure downstreamPipeline { iid project { fullPath } } }
  }
}`;

const projectShape = z.object({ fullPath: z.string() }).nullable();
const jobShape = z.object({ id: z.string(), name: z.string(), allowFailure: z.boolean() });

const failedShape = jobShape.extend({
  finishedAt: timeShape.nullable(),
  stage: z.object({ name: z.string() }).nullable(),
  detailedStatus: z
    .object({ label: z.string().nullable(), detailsPath: z.string().nullable() })
    .nullable(),
});

const triggerShape = jobShape.extend({
  downstreamPipeline: z.object({ iid: z.string(), project: projectShape }).nullable(),
});

const pipelineShape = z.object({
  id: z.string(),
  path: z.string().nullable(),
  status: z.string(),
  mergeRequestEventType: z.string().nullable(),
  project: projectShape,
  failed: nodesOf(failedShape),
  retried: nodesOf(z.object({ name: z.string() })),
  triggers: nodesOf(triggerShape),
});

type Pipeline = z.output<typeof pipelineShape>;

/** What a pipeline and all that it started come to. */
interface Outcome {
  failed: FailedCheck[];
  running: string[];
  isGreen: boolean;
}

export function isRunning(status: string): boolean {
  return status !== "SUCCESS" && status !== "FAILED" && !STANDING_STILL.has(status);
}

/** A merge train's pipeline takes the head's place, but its failure is told as an ejection. */
export async function readChecks(client: Client, subject: Subject): Promise<Answer<Checks>> {
  const answer = await readHeadPipeline(client, subject);
  if (!answer.ok) return answer;
  const { checks, isTrain } = answer.value;
  const isTold = isTrain && checks.verdict === "failing";
  return success(isTold ? { head: checks.head, verdict: "pending", failed: [] } : checks);
}

/** GitLab says which pipeline is the head's. One for merged results has another commit as its own. */
export async function readHeadPipeline(
  client: Client,
  subject: Subject,
): Promise<Answer<{ checks: Checks; isTrain: boolean }>> {
  const shape = z.object({ diffHeadSha: z.string(), headPipeline: pipelineShape.nullable() });
  const answer = await askOne(
    client,
    { name: "HeadPipeline", fragments: PIPELINE, shape: shape.nullable() },
    mergeRequestField(idsOf(subject).id, "diffHeadSha headPipeline { ...Jobs }"),
  );
  if (!answer.ok) return answer;
  const { diffHeadSha: head, headPipeline: pipeline } = answer.value;
  if (pipeline === null)
    return success({ checks: { head, verdict: "none", failed: [] }, isTrain: false });

  const outcome = await follow(client, pipeline, [], { pipelines: MAX_PIPELINES - 1 });
  if (!outcome.ok) return outcome;
  const { failed, running, isGreen } = outcome.value;
  const verdict = failed.length > 0 ? "failing" : isGreen ? "passing" : "pending";
  const isTrain = pipeline.mergeRequestEventType === "MERGE_TRAIN";
  return success({ checks: { head, verdict, failed, unfinished: running }, isTrain });
}

/** What failed in the target branch's latest finished pipeline. Undefined if that cannot be read. */
export async function readBaseFailures(
  client: Client,
  subject: Subject,
): Promise<FailedCheck[] | undefined> {
  const target = z.object({ targetBranch: z.string(), project: projectShape.unwrap() });
  const base = await askOne(
    client,
    { name: "Base", fragments: "", shape: target.nullable() },
    mergeRequestField(idsOf(subject).id, "targetBranch project { fullPath }"),
  );
  if (!base.ok) return undefined;
  const ref = JSON.stringify(base.value.targetBranch);
  const latest = await readPipeline(
    client,
    base.value.project.fullPath,
    `pipelines(ref: ${ref}, scope: FINISHED, first: 1) { nodes { ...Jobs } }`,
    nodesOf(pipelineShape).transform(([first]) => first ?? null),
  );
  const outcome = latest.ok
    ? await follow(client, latest.value, [], { pipelines: MAX_PIPELINES - 1 })
    : latest;
  return outcome.ok ? outcome.value.failed : undefined;
}

function readPipeline(
  client: Client,
  project: string,
  field: string,
  found: z.ZodType<Pipeline | null>,
): Promise<Answer<Pipeline>> {
  const shape = z
    .object({ found })
    .nullable()
    .transform((answer) => answer?.found ?? null);
  return askOne(
    client,
    { name: "Pipeline", fragments: PIPELINE, shape },
    `project(fullPath: ${JSON.stringify(project)}) { found: ${field} }`,
  );
}

/** Unless its trigger says `strategy: depend`, a child that fails leaves its parent green. */
async function follow(
  client: Client,
  pipeline: Pipeline,
  triggers: string[],
  left: { pipelines: number },
): Promise<Answer<Outcome>> {
  const { id, status } = pipeline;
  const running = isRunning(status) ? [id] : [];
  const ofChildren: FailedCheck[] = [];
  const explained = new Set<string>();
  let isGreen = status === "SUCCESS" || (triggers.length > 0 && status === "SKIPPED");

  for (const trigger of pipeline.triggers) {
    const { iid, project } = trigger.downstreamPipeline ?? {};
    if (trigger.allowFailure || !project) continue;
    if (left.pipelines-- <= 0) {
      isGreen = false;
      break;
    }
    const field = `pipeline(iid: ${JSON.stringify(iid)}) { ...Jobs }`;
    const child = await readPipeline(client, project.fullPath, field, pipelineShape.nullable());
    if (!child.ok && isOutOfReach(child)) continue;
    const outcome = child.ok
      ? await follow(client, child.value, [...triggers, trigger.name], left)
      : child;
    if (!outcome.ok) return outcome;
    ofChildren.push(...outcome.value.failed);
    running.push(...outcome.value.running);
    isGreen &&= outcome.value.isGreen;
    if (outcome.value.failed.length > 0) explained.add(trigger.id);
  }

  const own = pipeline.failed.filter((job) => !job.allowFailure && !explained.has(job.id));
  const failed = [...own.map((job) => toCheck(client, pipeline, job, triggers)), ...ofChildren];
  if (status === "FAILED" && failed.length === 0)
    failed.push(notStarted(client, pipeline, triggers));
  return success({ failed, running, isGreen });
}

/** Beside a runner's jobs, a pipeline holds trigger jobs and the statuses that other services post. */
function toCheck(
  client: Client,
  { project, retried }: Pipeline,
  { id, name, stage, finishedAt, detailedStatus }: z.output<typeof failedShape>,
  triggers: string[],
): FailedCheck {
  const isRunners = id.includes("/Ci::Build/");
  const route =
    isRunners && project ? `${projectRoute(project.fullPath)}/jobs/${plainId(id)}` : undefined;
  return {
    kind: isRunners ? "check_run" : "status",
    name,
    workflow: [...triggers, ...(stage ? [stage.name] : [])].join(" / ") || undefined,
    conclusion: "failed",
    url: linkTo(client, detailedStatus?.detailsPath),
    databaseId: route,
    runId: route,
    attempt: 1 + retried.filter((earlier) => earlier.name === name).length,
    reason: (id.includes("/GenericCommitStatus/") && detailedStatus?.label) || undefined,
    endedAtMs: finishedAt ?? undefined,
  };
}

function notStarted(client: Client, { path }: Pipeline, triggers: string[]): FailedCheck {
  return {
    kind: "workflow_not_started",
    name: "pipeline",
    workflow: triggers.join(" / ") || undefined,
    conclusion: "failed",
    url: linkTo(client, path),
    databaseId: undefined,
  };
}

function linkTo({ root }: Client, path: string | null | undefined): string | undefined {
  return path ? URL.parse(path, root)?.href : undefined;
}
