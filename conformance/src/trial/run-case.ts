import { describeError } from "@homeward/base";
import { NoAnswer } from "./client.ts";
import { type Exchange, excerpt } from "./exchange.ts";
import type { Target } from "./target.ts";
import type { Case } from "./trial.ts";
import { beginTrial, type Trial, type TrialSettings } from "./trial.ts";
import { Missing, Violation } from "./verdicts.ts";

const LONGEST_MESSAGE = 5000;

export type Outcome =
  | { result: "passed" }
  | { result: "failed"; message: string }
  | { result: "skipped"; missing: string }
  /** The harness or the driver broke, which says nothing of the daemon. */
  | { result: "error"; message: string };

export interface CaseRun {
  outcome: Outcome;
  notes: string[];
  exchanges: Exchange[];
}

export async function runCase(
  { profile, run }: Case,
  target: Target,
  settings: TrialSettings,
): Promise<CaseRun> {
  const trial = beginTrial(target, profile, settings);
  const outcome = await attempt(target, async () => {
    // An earlier case may have left it dead.
    await target.daemon?.start();
    await run(trial);
  });
  const exchanges = [...trial.exchanges];
  const cleanUp = await attempt(target, trial.cleanUp);
  // A daemon that cannot be cleaned up would spoil later cases, but a failure matters more.
  const cleanUpMatters = cleanUp.result === "error" && outcome.result !== "failed";
  return { outcome: cleanUpMatters ? cleanUp : outcome, notes: trial.notes, exchanges };
}

/** Makes sure that the daemon answers and takes the token, so that not every case has to say so. */
export async function reach(target: Target, settings: TrialSettings): Promise<string | undefined> {
  const trial = beginTrial(target, "core", settings);
  const outcome = await attempt(target, async () => {
    await target.daemon?.start();
    const { status } = await waitUntilServing(trial);
    if (status === 401) throw new Error(`${target.baseUrl} rejected the token.`);
  });
  return "message" in outcome ? outcome.message : undefined;
}

/** A daemon may listen before it has recovered, and answers 503 until then. */
export function waitUntilServing(trial: Trial): Promise<{ status: number }> {
  return trial.until("the daemon answers anything but 503", async () => {
    const answer = await trial.sendUnchecked("listPrBindings");
    return answer.status !== 503 && answer;
  });
}

async function attempt(target: Target, work: () => Promise<void>): Promise<Outcome> {
  try {
    await work();
    return { result: "passed" };
  } catch (error) {
    if (error instanceof Missing) return { result: "skipped", missing: error.message };
    const end = error instanceof NoAnswer ? await target.daemon?.unexpectedEnd() : undefined;
    const text = describeError(error) + (end ? `\n${end}` : "");
    const message = excerpt(text, target.secrets, LONGEST_MESSAGE);
    return { result: error instanceof Violation ? "failed" : "error", message };
  }
}
