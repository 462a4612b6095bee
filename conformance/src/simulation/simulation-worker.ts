import { parentPort } from "node:worker_threads";
import { runSeed } from "./seeds.ts";

// Most errors here are injected, and nobody reads their stacks. A failure is played again, with its own.
Error.stackTraceLimit = 1;

parentPort?.on("message", async (seed: number) => parentPort?.postMessage(await runSeed(seed)));
