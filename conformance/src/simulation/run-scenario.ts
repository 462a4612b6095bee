import { describeError, type Log } from "@homeward/base";
import type { Arbitrary } from "fast-check";
import {
  createWorld,
  type DaemonHost,
  useTextMessages,
  type World,
  type WorldOptions,
} from "../world/index.ts";
import { marksOf } from "./coverage.ts";
import { judge, type Violation } from "./invariants/invariants.ts";
import { gatherEvidence } from "./model/evidence.ts";
import { fieldOf, type Journal } from "./play/journal.ts";
import { play } from "./play/play.ts";
import { startRun } from "./play/run.ts";
import { worldOptions } from "./play/set-up.ts";
import { scenarios } from "./scenario/arbitrary.ts";
import type { Scenario } from "./scenario/scenario.ts";
import { timelineOf } from "./timeline.ts";

/** Where scenarios are played: in this process, or against an outside daemon. */
export interface Environment {
  scenarios: Arbitrary<Scenario>;
  open(options: WorldOptions): Promise<{
    world: World<DaemonHost>;
    /** As `GET /capabilities` names them. */
    features: string[];
    /** Checks what the environment itself added to the scenario. */
    judgeMore(): Promise<Violation[]>;
    close(): Promise<void>;
  }>;
}

export const IN_PROCESS: Environment = {
  scenarios,
  async open(options: WorldOptions): ReturnType<Environment["open"]> {
    const restore = useTextMessages();
    const world = await createWorld(options).catch((error) => {
      restore();
      throw error;
    });
    const close = (): Promise<void> => world.close().finally(restore);
    return {
      world,
      features: ["durable", "comment_attribution"],
      judgeMore: async () => [],
      close,
    };
  },
};

export interface Verdict {
  violations: Violation[];
  marks: string[];
  /** How often a daemon died. */
  kills: number;
  /** How often a prompt was admitted, and the adapter did not hear so. */
  lost202s: number;
  timeline(): string[];
}

/** The two errors that the simulation itself throws into the code under test. */
const INJECTED = /This process has been killed|disk is full/;

/** Both programs catch what a step of theirs throws, log it and go on, which would hide a plain bug. */
function watchLog(onError: (text: string) => void): Log {
  return {
    info(): void {},
    warn({ problem }: Record<string, unknown>): void {
      if (String(problem).startsWith("Could not ")) onError(String(problem));
    },
    error({ cause, error }: Record<string, unknown>, message: string): void {
      if (cause ?? error) onError(`${message}: ${cause ?? error}`);
    },
  };
}

/** Plays one scenario in a world of its own, lets it settle, and checks every invariant. */
export async function runScenario(
  { setUp, steps }: Scenario,
  environment: Environment = IN_PROCESS,
): Promise<Verdict> {
  const violations: Violation[] = [];
  function noteUnexpected(error: unknown): void {
    const message = (error instanceof Error && error.stack) || describeError(error);
    if (!INJECTED.test(message)) violations.push({ invariant: "error", message });
  }

  const opened = await environment.open({ ...worldOptions(setUp), log: watchLog(noteUnexpected) });
  const run = startRun(opened.world, setUp);
  let story: Journal = run.journal;
  let marks: string[] = [];
  process.on("unhandledRejection", noteUnexpected).on("uncaughtException", noteUnexpected);
  try {
    const evidence = gatherEvidence(await play(run, steps), opened.features);
    story = evidence;
    violations.push(...judge(evidence), ...(await opened.judgeMore()));
    marks = marksOf(evidence);
  } catch (error) {
    violations.push({
      invariant: "error",
      message: (error as Error).stack ?? describeError(error),
    });
  } finally {
    process.off("unhandledRejection", noteUnexpected).off("uncaughtException", noteUnexpected);
    await opened.close();
  }
  const kills = story.daemonLapses.filter(({ died }) => died).length;
  const lost202s = story.calls.filter(
    ({ served, heard }) =>
      served?.status === 202 &&
      fieldOf(heard, "promptId") === undefined &&
      fieldOf(served, "promptId") !== undefined,
  ).length;
  return { violations, marks, kills, lost202s, timeline: () => timelineOf(story) };
}
