import { describeError, type Log } from "@homeward/base";
import { createWorld, type DaemonHost, type World, type WorldOptions } from "../world/index.ts";
import { marksOf } from "./coverage.ts";
import { judge, type Violation } from "./invariants/invariants.ts";
import { gatherEvidence } from "./model/evidence.ts";
import type { Journal } from "./play/journal.ts";
import { play } from "./play/play.ts";
import { setStage, worldOptions } from "./play/stage.ts";
import type { Scenario } from "./scenario/scenario.ts";
import { timelineOf } from "./timeline.ts";

/** Where scenarios are played: in this process, or against an outside daemon. */
export interface Environment {
  /** The nearest scenario that can be played here. */
  adapt(scenario: Scenario): Scenario;
  open(options: WorldOptions): Promise<{
    world: World<DaemonHost>;
    isDurable: boolean;
    /** Checks what the environment itself added to the scenario. */
    judgeMore(): Promise<Violation[]>;
    close(): Promise<void>;
  }>;
}

const IN_PROCESS: Environment = {
  adapt: (scenario) => scenario,
  async open(options: WorldOptions): ReturnType<Environment["open"]> {
    const world = await createWorld(options);
    return { world, isDurable: true, judgeMore: async () => [], close: world.close };
  },
};

export interface Verdict {
  violations: Violation[];
  marks: string[];
  /** How often a daemon died. */
  kills: number;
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
  generated: Scenario,
  environment: Environment = IN_PROCESS,
): Promise<Verdict> {
  const { setUp, steps } = environment.adapt(generated);
  const violations: Violation[] = [];
  function noteUnexpected(error: unknown): void {
    const message = (error instanceof Error && error.stack) || describeError(error);
    if (!INJECTED.test(message)) violations.push({ invariant: "error", message });
  }

  const opened = await environment.open({ ...worldOptions(setUp), log: watchLog(noteUnexpected) });
  const stage = setStage(opened.world, setUp);
  let story: Journal = stage.journal;
  let marks: string[] = [];
  process.on("unhandledRejection", noteUnexpected).on("uncaughtException", noteUnexpected);
  try {
    const evidence = gatherEvidence(await play(stage, steps), opened.isDurable);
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
  return { violations, marks, kills, timeline: () => timelineOf(story) };
}
