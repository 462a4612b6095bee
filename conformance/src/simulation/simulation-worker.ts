import { parentPort } from "node:worker_threads";
import { runSeed } from "./seeds.ts";

parentPort?.on("message", async (seed: number) => parentPort?.postMessage(await runSeed(seed)));
