import { enableCompileCache, flushCompileCache } from "node:module";
import { parentPort, workerData } from "node:worker_threads";
import type { Invariant } from "../simulation/index.ts";
import { loadPatched } from "./plant.ts";

// Every mutant loads the whole product. The cache goes by a file's text, so no patch leaks through it.
enableCompileCache();
// A static import would load the product before the patches are in place.
const { runSeed, shrink } = await loadPatched(
  workerData.root,
  workerData.patches,
  () => import("../simulation/seeds.ts"),
);
flushCompileCache();

parentPort?.on("message", async ({ seed, shrinkFor }: { seed: number; shrinkFor?: Invariant }) => {
  const answer = shrinkFor ? await shrink(seed, shrinkFor) : await runSeed(seed);
  parentPort?.postMessage(answer);
});
