import { once } from "node:events";
import { extname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { Outcome } from "./seeds.ts";

/** Beside this file, both in the checkout and in the bundle. */
const WORKER_FILE = join(import.meta.dirname, `simulation-worker${extname(import.meta.filename)}`);

/** A scenario's objects die young, so a large young generation saves most of the collector's work. */
const YOUNG_GENERATION_MB = 192;

export interface Thread {
  run(seed: number): Promise<Outcome>;
  close(): Promise<unknown>;
}

export function startThread(): Thread {
  const worker = new Worker(WORKER_FILE, {
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  return {
    async run(seed: number): Promise<Outcome> {
      worker.postMessage(seed);
      const [outcome] = await once(worker, "message");
      return outcome;
    },
    close: () => worker.terminate(),
  };
}
