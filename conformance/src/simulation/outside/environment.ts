import { randomUUID } from "node:crypto";
import { type Driver, driveDaemon } from "../../driver/index.ts";
import {
  clientOf,
  createVirtualClock,
  createWorldAround,
  type DaemonHost,
  type WorldOptions,
} from "../../world/index.ts";
import type { Environment } from "../run-scenario.ts";
import { hostOf } from "./host.ts";
import { createLoad } from "./load.ts";
import { daemonScenarios } from "./scenarios.ts";

/** Returns the features that the daemon names. Throws if the scenarios cannot be played against it. */
async function checkDaemon(host: DaemonHost): Promise<string[]> {
  const client = clientOf(host);
  const [bindings, capabilities] = [
    await client.GET("/sessions/pr-bindings"),
    await client.GET("/capabilities"),
  ];
  const missing = [bindings, capabilities].find(({ response }) => !response.ok)?.response;
  if (missing === undefined) return capabilities.data?.features ?? [];
  const route = missing === bindings.response ? "/sessions/pr-bindings" : "/capabilities";
  throw new Error(
    `The simulation needs the core and sessions profiles, and GET ${route} answered ${missing.status}. ` +
      "Run homeward conformance with this driver to see what the daemon lacks.",
  );
}

/** Each scenario gets a new daemon with empty folders. GitHub and the adapter stay in this process. */
export function outsideEnvironment(driver: Driver): Environment {
  async function open(options: WorldOptions): ReturnType<Environment["open"]> {
    const daemon = await driveDaemon(driver);
    const load = createLoad();
    const host = hostOf(daemon, load);
    try {
      await host.start();
      const features = await checkDaemon(host);
      const shared = { clock: createVirtualClock(Date.now()), newId: randomUUID };
      const world = await createWorldAround([host], shared, options);
      return {
        world,
        features,
        judgeMore: async () => (features.includes("durable") ? load.judge(host) : []),
        // Its folders are thrown away, so it need not stop in good order.
        close: () => daemon.kill().finally(daemon.close),
      };
    } catch (error) {
      await daemon.close();
      throw error;
    }
  }
  return { scenarios: daemonScenarios, open };
}
