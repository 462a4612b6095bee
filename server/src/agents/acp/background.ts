import { type Clock, within } from "@homeward/base";
import { BACKGROUND_ANSWER_MS, BACKGROUND_SETTLE_MS } from "../../limits.ts";
import type { Background } from "../agent.ts";
import type { BackgroundWork } from "../dialects/dialect.ts";

export interface BackgroundWatch extends Background {
  hear(report: Partial<BackgroundWork>): void;
  /** An agent answers a prompt a moment before it reports that it has come to rest. */
  afterTurn(): Promise<void>;
}

/** Follows what an agent reports of its work outside any turn. `ended` says how it ended. */
export function watchBackground(clock: Clock, ended: Promise<string>): BackgroundWatch {
  let work: BackgroundWork = { tasks: [], isAnswering: false };
  let hasHadTasks = false;
  let stopSettling: (() => void) | undefined;
  let change = Promise.withResolvers<void>();

  function announce(): void {
    change.resolve();
    change = Promise.withResolvers();
  }

  function hear(report: Partial<BackgroundWork>): void {
    const earlier = work;
    work = { ...work, ...report };
    hasHadTasks ||= work.tasks.length > 0;
    // A task's end is reported before the answer to it has begun.
    const hasBegun = stopSettling !== undefined && work.isAnswering && !earlier.isAnswering;
    if (work.tasks.length < earlier.tasks.length || hasBegun) {
      stopSettling?.();
      const settleMs = work.isAnswering ? BACKGROUND_SETTLE_MS : BACKGROUND_ANSWER_MS;
      stopSettling = clock.after(settleMs, () => {
        stopSettling = undefined;
        announce();
      });
    }
    announce();
  }

  function read(): BackgroundWork {
    const isAnswering = hasHadTasks && (work.isAnswering || stopSettling !== undefined);
    return { tasks: work.tasks, isAnswering };
  }

  async function nextChange(): Promise<void> {
    const cause = await Promise.race([change.promise, ended]);
    if (cause !== undefined) throw new Error(cause);
  }

  async function untilAtRest(): Promise<void> {
    while (read().isAnswering) await change.promise;
  }

  return {
    hear,
    read,
    nextChange,
    async afterTurn() {
      if (read().isAnswering) await within(clock, BACKGROUND_SETTLE_MS, untilAtRest());
    },
  };
}
