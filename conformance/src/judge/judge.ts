import { allCases } from "../cases/all-cases.ts";
import { type Driver, driveDaemon } from "../driver/index.ts";
import { type Case, type CaseSettings, isWithin, PROFILES, type Profile } from "../harness/case.ts";
import { type CaseRun, reach, runCase } from "../harness/run-case.ts";
import { drivenTarget, type RunningDaemon, runningTarget, type Target } from "../harness/target.ts";
import { type CaseReport, type Report, reportCase, summarize } from "./report.ts";

const DEFAULTS: CaseSettings = { seed: 1, kills: 5, histories: 10 };

export interface JudgeOptions {
  daemon: RunningDaemon | { driver: Driver };
  cases: Case[];
  /** The run fails unless this profile is shown. */
  require?: Profile | undefined;
  /** The ids of the cases that are known to fail. */
  baseline?: string[] | undefined;
  seed?: number | undefined;
  /** How often the case under load kills the daemon. */
  kills?: number | undefined;
  /** How many generated histories each of the model's cases plays. */
  histories?: number | undefined;
  /** The command line that chose this daemon, with no secret in it. */
  command: string;
  /** Ends the run after the case that is running, so that its sessions are cleaned up. */
  signal?: AbortSignal;
  onCase?: ((report: CaseReport, run: CaseRun) => void) | undefined;
}

/** An id chooses that case, and a group such as `key` chooses all of its cases. */
export function chooseCases(profile: Profile, ids: string[] = []): Case[] {
  const offered = allCases.filter((candidate) => isWithin(candidate.profile, profile));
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
  const { baseline = [], require: required } = options;
  const { seed = DEFAULTS.seed, kills = DEFAULTS.kills, histories = DEFAULTS.histories } = options;
  const settings = { seed, kills, histories };
  const named = [...options.cases.map(({ profile }) => profile), required ?? "core"];
  const profiles = PROFILES.filter((profile) => named.some((widest) => isWithin(profile, widest)));
  const plan = { seed, profiles, required };
  const harnessError = await reach(target, settings);
  if (harnessError) return summarize([], plan, harnessError);

  const reports: CaseReport[] = [];
  for (const chosen of options.cases) {
    if (options.signal?.aborted) return summarize(reports, plan, "The run was interrupted.");
    const startedMs = performance.now();
    const run = await runCase(chosen, target, settings);
    const report = reportCase(chosen, run, {
      durationMs: Math.round(performance.now() - startedMs),
      inBaseline: baseline.includes(chosen.id),
      repeat: `${options.command} --case ${chosen.id} ${flagsFor({ ...settings, ...run.replay })}`,
    });
    reports.push(report);
    options.onCase?.(report, run);
  }
  return summarize(reports, plan);
}

function flagsFor(settings: CaseSettings): string {
  return (Object.keys(DEFAULTS) as (keyof CaseSettings)[])
    .filter((name) => name === "seed" || settings[name] !== DEFAULTS[name])
    .map((name) => `--${name} ${settings[name]}`)
    .join(" ");
}
