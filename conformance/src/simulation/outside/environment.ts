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
import type { Scenario, Step } from "../scenario/scenario.ts";
import { hostOf } from "./host.ts";
import { createLoad } from "./load.ts";

/** Nobody outside can stop a daemon at a commit, so it is killed at a request instead. */
function adaptStep(step: Step): Step {
  if (step.do === "agent-comment" || step.do === "terminal")
    return { do: "type", session: step.session };
  if (step.do === "meanwhile") return { ...step, step: adaptStep(step.step) as typeof step.step };
  if (step.do !== "trap-commit" || step.side !== "daemon") return step;
  const effect = step.fate === "crash-before" ? "daemon-dies-before" : "daemon-dies-after";
  return { do: "trap", route: "any", skip: step.skip, times: step.again ? 2 : 1, effect };
}

function adapt({ setUp, steps }: Scenario): Scenario {
  return { setUp: { ...setUp, daemons: 1 }, steps: steps.map(adaptStep) };
}

/** Returns whether the daemon is durable. Throws if the scenarios cannot be played against it. */
async function checkDaemon(host: DaemonHost): Promise<boolean> {
  const client = clientOf(host);
  const [bindings, capabilities] = [
    await client.GET("/sessions/pr-bindings"),
    await client.GET("/capabilities"),
  ];
  const missing = [bindings, capabilities].find(({ response }) => !response.ok)?.response;
  if (missing === undefined) return capabilities.data?.features.includes("durable") ?? false;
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
      const isDurable = await checkDaemon(host);
      const shared = { clock: createVirtualClock(Date.now()), newId: randomUUID };
      const world = await createWorldAround([host], shared, options);
      return {
        world,
        isDurable,
        judgeMore: async () => (isDurable ? load.judge(host) : []),
        close: daemon.close,
      };
    } catch (error) {
      await daemon.close();
      throw error;
    }
  }
  return { adapt, open };
}
