import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { MINUTE_MS } from "@homeward/base";
import type { Invariant, Violation } from "../simulation/index.ts";
import { type Checkout, FOLDER } from "./checkout.ts";
import type { Patch } from "./mutant.ts";

/** A scenario takes a fraction of a second. This only ends a mutant that never returns. */
const HANG_MS = 10 * MINUTE_MS;

/** The product and the simulation, loaded with some patches in a thread of their own. */
export interface Subject extends AsyncDisposable {
  play(seed: number): Promise<Violation[]>;
  /** The smallest scenario within the seed's that breaks the invariant. */
  shrink(
    seed: number,
    invariant: Invariant,
  ): Promise<{ violations: Violation[]; timeline: string[] }>;
}

export function startSubject({ root }: Checkout, patches: Patch[]): Subject {
  const worker = new Worker(join(root, FOLDER, "subject-worker.ts"), {
    workerData: { root, patches },
  });
  // A thread can also fail between two questions, and the next one must hear of it.
  const failed = new AbortController();
  worker.on("error", (error) => failed.abort(error));
  worker.on("exit", (code) => failed.abort(new Error(`Its thread exited with code ${code}.`)));

  async function ask<Answer>(question: object): Promise<Answer> {
    const signal = AbortSignal.any([failed.signal, AbortSignal.timeout(HANG_MS)]);
    worker.postMessage(question);
    try {
      const [answer] = await once(worker, "message", { signal });
      return answer;
    } catch (error) {
      throw signal.reason ?? error;
    }
  }

  return {
    play: async (seed) => (await ask<{ violations: Violation[] }>({ seed })).violations,
    shrink: (seed, shrinkFor) => ask({ seed, shrinkFor }),
    async [Symbol.asyncDispose](): Promise<void> {
      await worker.terminate();
    },
  };
}
