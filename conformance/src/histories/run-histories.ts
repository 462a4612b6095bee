import * as fc from "fast-check";
import { driveDaemon } from "../driver/index.ts";
import { type CaseContext, createContext } from "../harness/case.ts";
import { TimedOut, Violation } from "../harness/check.ts";
import { excerpt } from "../harness/exchange.ts";
import { waitUntilServing } from "../harness/run-case.ts";
import { drivenTarget, type Target } from "../harness/target.ts";
import { type Entry, isExchange } from "../harness/transcript.ts";
import { snapshot } from "../steps/bindings.ts";
import { everyState, greatSizes } from "./fixed-histories.ts";
import { play } from "./play.ts";
import { shrink } from "./shrink.ts";
import { setStage, type Tally } from "./stage.ts";
import { describeStep, historiesOf, type Step } from "./step.ts";

const LONG_RUN = 100;
/** What has once been waited for in vain is not given the whole time limit at each try. */
const SHRINKING_TIMEOUT_MS = 3000;
const SHRINKING_LIMIT_MS = 120_000;

interface Failure {
  error: Violation;
  /** Up to the one at which it failed. */
  steps: Step[];
  transcript: Entry[];
}

interface Totals extends Tally {
  requests: number;
  operations: Set<string>;
}

/** Plays generated histories, and then two that are fixed. */
export async function runHistories(context: CaseContext): Promise<void> {
  const { profile, histories } = context;
  context.daemon();
  await snapshot(context);
  const totals = newTotals();
  const found = await playGenerated(context, totals);
  if (found) await report(context, found.failure, { seed: found.seed, histories: 1 });
  for (const steps of [everyState(profile), greatSizes(profile, histories)]) {
    const failure = await attempt(context, steps, totals);
    if (failure) await report(context, failure);
  }
  const { steps, kills, lostAnswers, brokenCatalogs, requests, operations } = totals;
  context.notes.push(
    `${histories} generated histories and 2 fixed ones: ${steps} steps, ${kills} kills, ` +
      `${lostAnswers} lost answers, ${brokenCatalogs} broken catalogs, ` +
      `${requests} requests to ${operations.size} operations.`,
  );
}

function newTotals(): Totals {
  return {
    steps: 0,
    kills: 0,
    lostAnswers: 0,
    brokenCatalogs: 0,
    requests: 0,
    operations: new Set(),
  };
}

/** Histories share a daemon's process. It and the suite work by turns, so a long run starts a second. */
async function playGenerated(
  context: CaseContext,
  totals: Totals,
): Promise<{ seed: number; failure: Failure } | undefined> {
  const generated = historiesOf(context.profile);
  const seeds = seedsFrom(context.seed, context.histories);
  let found: { seed: number; failure: Failure } | undefined;
  // Leaving this loop, in whatever way, ends the seeds for the other daemon too.
  async function playOn(target: Target): Promise<void> {
    for (const seed of seeds) {
      const [steps = []] = await fc.sample(generated, { seed, numRuns: 1 });
      const failure = await attempt({ ...context, target }, steps, totals);
      if (!failure) continue;
      found ??= { seed, failure };
      return;
    }
  }

  const second =
    context.histories >= LONG_RUN ? await driveDaemon(context.daemon().driver) : undefined;
  const playing = [context.target, ...(second ? [drivenTarget(second)] : [])].map(playOn);
  await Promise.allSettled(playing);
  await second?.close();
  await Promise.all(playing);
  return found;
}

/** Each history has a seed of its own, with which a run of one history plays it again. */
function* seedsFrom(first: number, count: number): Generator<number> {
  for (let seed = first, left = count; left > 0; left--) {
    yield seed;
    seed = (Math.imul(seed, 1103515245) + 12345) & 0x7fffffff;
  }
}

/** Plays one history in a context of its own, and leaves the daemon ready for the next. */
export async function attempt(
  parent: CaseContext,
  steps: Step[],
  totals = newTotals(),
  timeoutMs = parent.target.timeoutMs,
): Promise<Failure | undefined> {
  const { target, profile, seed, kills, histories } = parent;
  const context = createContext({ ...target, timeoutMs }, profile, { seed, kills, histories });
  let reached = 0;
  try {
    // The last history may have left it dead.
    await context.daemon().start();
    await waitUntilServing(context);
    await play(setStage(context, totals), steps, (index) => {
      reached = index + 1;
    });
    for (const { operation } of context.transcript.entries().filter(isExchange)) {
      totals.requests++;
      totals.operations.add(operation);
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    // A second daemon has secrets of its own, which the run's report would not know to hide.
    error.message = excerpt(error.message, target.secrets, Number.POSITIVE_INFINITY);
    return { error, steps: steps.slice(0, reached), transcript: [...context.transcript.entries()] };
  } finally {
    await context.cleanUp().catch((error: unknown) => {
      if (!(error instanceof Violation)) throw error;
    });
    // The parent hears the agent and the daemon too, and a long run would fill its transcript.
    parent.transcript.entries().length = 0;
  }
}

/** `replay` plays the failed history alone, so it is offered only if a new daemon fails too. */
async function report(
  context: CaseContext,
  first: Failure,
  replay: CaseContext["replay"] = {},
): Promise<never> {
  const isTimeout = first.error instanceof TimedOut;
  const timeoutMs = isTimeout
    ? Math.min(SHRINKING_TIMEOUT_MS, context.target.timeoutMs)
    : undefined;
  let deadlineMs = performance.now() + SHRINKING_LIMIT_MS;
  const shortest = await shrink(first.steps, async (candidate) => {
    if (performance.now() > deadlineMs) return false;
    try {
      return (await attempt(context, candidate, newTotals(), timeoutMs)) !== undefined;
    } catch {
      // The daemon no longer starts, which must not take the place of the failure that was found.
      deadlineMs = 0;
      return false;
    }
  });

  const alone = await attemptOnNewDaemon(context, shortest, timeoutMs);
  if (alone) context.replay = replay;
  const { error, steps, transcript } = alone ?? first;
  context.transcript.entries().push(...transcript.slice(-10_000));
  error.message = [
    error.message,
    alone
      ? `The history, shrunk from ${first.steps.length} steps:`
      : "The history in full. Shrunk, it passed on a new daemon, so timing or earlier histories play a part:",
    ...steps.map((step, index) => `  ${index + 1}. ${describeStep(step)}`),
  ].join("\n");
  throw error;
}

async function attemptOnNewDaemon(
  context: CaseContext,
  steps: Step[],
  timeoutMs: number | undefined,
): Promise<Failure | undefined> {
  // A short run asks no driver for two daemons at once. The next case starts this one again.
  await context.daemon().stop();
  const daemon = await driveDaemon(context.daemon().driver);
  const target = drivenTarget(daemon);
  return attempt({ ...context, target }, steps, newTotals(), timeoutMs).finally(daemon.close);
}
