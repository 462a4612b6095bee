import { enableCompileCache } from "node:module";
import { parentPort, workerData } from "node:worker_threads";
import { describeError } from "@homeward/base";
import { type Scenario, USUAL_SET_UP } from "../simulation/scenario/scenario.ts";
import type { Patch } from "./mutant.ts";
import { watchImports } from "./plant.ts";

type Simulation = typeof import("../simulation/run-scenario.ts");

// The cache goes by a file's text, so no patch leaks through it.
enableCompileCache();
const importPatched = watchImports(workerData.root);
const entry = import.meta.resolve("../simulation/run-scenario.ts");
const loaded = new Map<string, Simulation>();

async function play(scenario: Scenario, patches: Patch[]): Promise<object> {
  const key = JSON.stringify(patches);
  const simulation = loaded.get(key) ?? (await importPatched<Simulation>(entry, patches));
  loaded.set(key, simulation);
  const { violations, timeline } = await simulation.runScenario(scenario);
  return { violations, timeline: violations.length > 0 ? timeline() : [] };
}

// This shows which file imports which, even where one is imported only when it is needed.
await play({ setUp: USUAL_SET_UP, steps: [] }, []);

parentPort?.on("message", async ({ scenario, patches }) => {
  const answer = await play(scenario, patches).catch((error) => ({ fault: describeError(error) }));
  parentPort?.postMessage(answer);
});
