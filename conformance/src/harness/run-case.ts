import { describeError } from "@homeward/base";
import { type Case, type CaseContext, type CaseSettings, createContext } from "./case.ts";
import { Missing, NotOffered, Violation } from "./check.ts";
import { NoAnswer } from "./client.ts";
import { excerpt } from "./exchange.ts";
import type { Target } from "./target.ts";
import type { Entry } from "./transcript.ts";

const LONGEST_MESSAGE = 5000;

export type Outcome =
  | { result: "passed" }
  | { result: "failed"; message: string }
  /** `optional`: the contract lets a daemon do without what is missing. */
  | { result: "skipped"; missing: string; optional: boolean }
  /** The harness or the driver broke, which says nothing of the daemon. */
  | { result: "error"; message: string };

export interface CaseRun {
  outcome: Outcome;
  notes: string[];
  transcript: Entry[];
  replay: Partial<CaseSettings>;
}

export async function runCase(
  { profile, run }: Case,
  target: Target,
  settings: CaseSettings,
): Promise<CaseRun> {
  const context = createContext(target, profile, settings);
  const outcome = await attempt(target, async () => {
    // An earlier case may have left it dead.
    await target.daemon?.start();
    await run(context);
  });
  const transcript = [...context.transcript.entries()];
  const cleanUp = await attempt(target, context.cleanUp);
  // A daemon that cannot be cleaned up would spoil later cases, but a failure matters more.
  const cleanUpMatters = cleanUp.result === "error" && outcome.result !== "failed";
  const { notes, replay } = context;
  return { outcome: cleanUpMatters ? cleanUp : outcome, notes, transcript, replay };
}

/** Makes sure that the daemon answers and takes the token, so that not every case has to say so. */
export async function reach(target: Target, settings: CaseSettings): Promise<string | undefined> {
  const context = createContext(target, "core", settings);
  const outcome = await attempt(target, async () => {
    await target.daemon?.start();
    const { status } = await waitUntilServing(context);
    if (status === 401) throw new Error(`${target.baseUrl} rejected the token.`);
  });
  await context.cleanUp();
  return "message" in outcome ? outcome.message : undefined;
}

/** A daemon may listen before it has recovered, and answers 503 until then. */
export function waitUntilServing(context: CaseContext): Promise<{ status: number }> {
  return context.until("the daemon answers anything but 503", async () => {
    const answer = await context.sendUnchecked("listPrBindings");
    return answer.status !== 503 && answer;
  });
}

async function attempt(target: Target, work: () => Promise<void>): Promise<Outcome> {
  try {
    await work();
    return { result: "passed" };
  } catch (error) {
    if (error instanceof Missing) {
      return { result: "skipped", missing: error.message, optional: error instanceof NotOffered };
    }
    const end = error instanceof NoAnswer ? await target.daemon?.unexpectedEnd() : undefined;
    const text = describeError(error) + (end ? `\n${end}` : "");
    const message = excerpt(text, target.secrets, LONGEST_MESSAGE);
    return { result: error instanceof Violation ? "failed" : "error", message };
  }
}
