import type { Api } from "./accounts.ts";
import { until } from "./until.ts";

const RESULTS = { success: 1, failure: 2, cancelled: 3, skipped: 4 };

export type JobResult = keyof typeof RESULTS;

interface Task {
  id: string;
  context: { sha: string; job: string; token: string };
}

/** Takes the place of `act_runner`. It runs nothing, and reports what the test tells it to. */
export interface Runner {
  /** Waits until Gitea offers that job, and ends it. Its run, status and log are Gitea's own. */
  finish(commit: string, job: string, result: JobResult, log: string): Promise<void>;
  /** Starts that job, and returns the token that its steps would run with. */
  tokenOf(commit: string, job: string): Promise<string>;
}

/** Registers a runner for one repository, so that it never takes another test's job. */
export async function registerRunner(
  baseUrl: string,
  api: Api,
  repository: string,
): Promise<Runner> {
  let credentials: Record<string, string> = {};

  async function call<Answer>(method: string, message: object): Promise<Answer> {
    const response = await fetch(`${baseUrl}/api/actions/runner.v1.RunnerService/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...credentials },
      body: JSON.stringify(message),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`The runner's ${method} got ${response.status}: ${text}`);
    return JSON.parse(text);
  }

  const path = `/repos/${repository}/actions/runners/registration-token`;
  const { token } = await api<{ token: string }>("POST", path);
  const { runner } = await call<{ runner: { uuid: string; token: string } }>("Register", {
    name: "stand-in",
    token,
    labels: ["stand-in"],
  });
  credentials = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };

  /** Gitea chooses which job comes next, so the others are held, running, until their turn. */
  const held = new Set<Task>();

  async function take(commit: string, job: string): Promise<Task> {
    const task = await until(`the job ${job} of ${commit}`, async () => {
      const offered = (await call<{ task?: Task }>("FetchTask", {})).task;
      if (offered) held.add(offered);
      return [...held].find(({ context }) => context.sha === commit && context.job === job);
    });
    held.delete(task);
    return task;
  }

  return {
    tokenOf: async (commit, job) => (await take(commit, job)).context.token,
    async finish(commit: string, job: string, result: JobResult, log: string): Promise<void> {
      const { id } = await take(commit, job);
      const time = new Date().toISOString();
      const rows = log.split("\n").map((content) => ({ time, content }));
      await call("UpdateLog", { taskId: id, index: 0, rows, noMore: true });
      const outcome = { result: RESULTS[result], startedAt: time, stoppedAt: time };
      const steps = [{ id: 0, ...outcome, logIndex: 0, logLength: rows.length }];
      await call("UpdateTask", { state: { id, ...outcome, steps } });
    },
  };
}
