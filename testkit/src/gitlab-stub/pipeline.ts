import {
  hookAttributes,
  type Job,
  type MergeRequest,
  type Pipeline,
  type Project,
  projectUrl,
  type State,
} from "./model.ts";

type JobDetails = Partial<
  Pick<Job, "stage" | "allowFailure" | "failureReason" | "log" | "description" | "type">
>;

export interface StubPipeline {
  model: Pipeline;
  /** Ends the running job of this name, or else adds one, which is a retry if the name is known. */
  job(name: string, status: Job["status"], details?: JobDetails): void;
  /** Adds a trigger job, and returns the pipeline that it starts. */
  trigger(
    name: string,
    details?: { depends?: boolean; allowFailure?: boolean; project?: Project },
  ): StubPipeline;
}

export function startPipeline(
  state: State,
  details: Pick<Pipeline, "project" | "sha" | "ref" | "eventType">,
  mr?: MergeRequest,
): StubPipeline {
  const { project, sha, ref, eventType } = details;
  const model: Pipeline = { id: state.nextId(), project, sha, ref, eventType, jobs: [] };
  state.pipelines.push(model);

  function add(name: string, status: Job["status"], more: Partial<Job>): void {
    const last = model.jobs.findLast((one) => one.name === name);
    const atMs = state.clock.now();
    if (last?.status === "running") Object.assign(last, { status, atMs, ...more });
    else {
      if (last) last.isRetried = true;
      const usual = {
        type: "Ci::Build",
        stage: "test",
        allowFailure: false,
        isRetried: false,
      } as const;
      model.jobs.push({ ...usual, id: state.nextId(), name, status, atMs, ...more });
    }
    const repository = { homepage: projectUrl(state, project) };
    const merge_request = mr && eventType ? hookAttributes(mr) : null;
    state.webhooks.push(
      { event: "Job Hook", payload: { build_status: status, ref, sha, repository } },
      { event: "Pipeline Hook", payload: { object_attributes: { sha }, merge_request } },
    );
  }

  return {
    model,
    job(name, status, more) {
      add(name, status, {
        failureReason: status === "failed" ? "script_failure" : undefined,
        ...more,
      });
    },
    trigger(name, { project: elsewhere = project, ...more } = {}) {
      const child = startPipeline(state, { ...details, project: elsewhere }, mr);
      add(name, "success", { type: "Ci::Bridge", downstream: child.model, ...more });
      return child;
    },
  };
}
