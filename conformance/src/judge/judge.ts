import { allCases } from "../cases/all-cases.ts";
import { type Driver, driveDaemon } from "../driver/index.ts";
import { type CaseRun, reach, runCase } from "../trial/run-case.ts";
import { drivenTarget, type RunningDaemon, runningTarget, type Target } from "../trial/target.ts";
import { type Case, PROFILES, type Profile } from "../trial/trial.ts";
import { type CaseReport, type Report, reportCase, summarize } from "./report.ts";

const DEFAULT_SEED = 1;
const DEFAULT_KILLS = 5;

export interface JudgeOptions {
  daemon: RunningDaemon | { driver: Driver };
  cases: Case[];
  /** The ids of the cases that are known to fail. */
  baseline?: string[] | undefined;
  seed?: number | undefined;
  /** How often the case under load kills the daemon. */
  kills?: number | undefined;
  /** The command line that chose this daemon, with no secret in it. */
  command: string;
  /** Ends the run after the case that is running, so that its sessions are cleaned up. */
  signal?: AbortSignal;
  onCase?: ((report: CaseReport, run: CaseRun) => void) | undefined;
}

/** An id chooses that case, and a group such as `key` chooses all of its cases. */
export function chooseCases(profile: Profile, ids: string[] = []): Case[] {
  const offered = allCases.filter(
    (candidate) => PROFILES.indexOf(candidate.profile) <= PROFILES.indexOf(profile),
  );
  const matches = ({ id }: Case, wanted: string) => id === wanted || id.startsWith(`${wanted}.`);
  const unknown = ids.find((id) => !offered.some((candidate) => matches(candidate, id)));
  if (unknown !== undefined) {
    throw new Error(
      `The ${profile} profile has no case ${unknown}. \`homeward conformance list\` names them all.`,
    );
  }
  return offered.filter(
    (candidate) => ids.length === 0 || ids.some((id) => matches(candidate, id)),
  );
}

export async function judge(options: JudgeOptions): Promise<Report> {
  if ("url" in options.daemon) return judgeTarget(runningTarget(options.daemon), options);
  const daemon = await driveDaemon(options.daemon.driver);
  return judgeTarget(drivenTarget(daemon), options).finally(daemon.close);
}

async function judgeTarget(target: Target, options: JudgeOptions): Promise<Report> {
  const { baseline = [], seed = DEFAULT_SEED, kills = DEFAULT_KILLS } = options;
  const harnessError = await reach(target, { seed, kills });
  if (harnessError) return summarize([], seed, harnessError);

  const settings = `--seed ${seed}${kills === DEFAULT_KILLS ? "" : ` --kills ${kills}`}`;
  const reports: CaseReport[] = [];
  for (const chosen of options.cases) {
    if (options.signal?.aborted) return summarize(reports, seed, "The run was interrupted.");
    const startedMs = performance.now();
    const run = await runCase(chosen, target, { seed, kills });
    const report = reportCase(chosen, run, {
      durationMs: Math.round(performance.now() - startedMs),
      inBaseline: baseline.includes(chosen.id),
      repeat: `${options.command} --case ${chosen.id} ${settings}`,
    });
    reports.push(report);
    options.onCase?.(report, run);
  }
  return summarize(reports, seed);
}
