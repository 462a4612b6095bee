import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { MINUTE_MS } from "@homeward/base";
import type { Scenario, Violation } from "../simulation/index.ts";
import { type Checkout, FOLDER } from "./checkout.ts";
import type { Patch } from "./mutant.ts";

/** A scenario takes a fraction of a second. This only ends a mutant that never returns. */
const HANG_MS = 10 * MINUTE_MS;

export interface Played {
  violations: Violation[];
  timeline: string[];
}

/** The product and the simulation, in a thread that plays one scenario at a time. */
export interface Simulator {
  play(scenario: Scenario, patches: Patch[]): Promise<Played>;
}

export function startSimulator({ root }: Checkout): Simulator & AsyncDisposable {
  let thread: { worker: Worker; failed: AbortSignal } | undefined;

  function start(): NonNullable<typeof thread> {
    const worker = new Worker(join(root, FOLDER, "simulator-worker.ts"), { workerData: { root } });
    // A thread can also fail between two questions, and the next one must hear of it.
    const failed = new AbortController();
    worker.on("error", (error) => failed.abort(error));
    worker.on("exit", (code) => failed.abort(new Error(`Its thread exited with code ${code}.`)));
    return { worker, failed: failed.signal };
  }

  async function end(): Promise<void> {
    await thread?.worker.terminate();
    thread = undefined;
  }

  async function play(scenario: Scenario, patches: Patch[]): Promise<Played> {
    thread ??= start();
    const signal = AbortSignal.any([thread.failed, AbortSignal.timeout(HANG_MS)]);
    thread.worker.postMessage({ scenario, patches });
    const [answer] = await once(thread.worker, "message", { signal }).catch(async (error) => {
      const cause = signal.reason ?? error;
      await end();
      throw cause;
    });
    if ("fault" in answer) throw new Error(answer.fault);
    return answer;
  }

  return { play, [Symbol.asyncDispose]: end };
}
