import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { programCommand } from "@homeward/testkit/programs";
import { expect, onTestFinished, test } from "vitest";
import { driveDaemon } from "../driver/index.ts";
import { ourDriver } from "./judge.fixture.ts";

const SCRIPT = join(import.meta.dirname, "../../../examples/python/deliver.py");
const PR_URL = "https://conformance.invalid/acme/widgets/pull/7";

test("the Python example binds a pull request, and delivers each key once to its session", async () => {
  const daemon = await driveDaemon(ourDriver);
  onTestFinished(daemon.close);
  await daemon.start();
  async function deliver(key: string, text: string, token = daemon.token) {
    const env = { PATH: process.env.PATH, HOMEWARD_TOKEN: token };
    const args = ["-I", "-S", SCRIPT, daemon.baseUrl, PR_URL, key, text];
    return (await promisify(execFile)(programCommand("python"), args, { env })).stdout;
  }

  const first = await deliver("ci:1", "CI failed. 请看一下");
  expect(await deliver("ci:1", "CI failed. 请看一下")).toBe(first);
  await deliver("ci:2", "CI failed again.");

  await expect
    .poll(() => daemon.agent.prompts())
    .toMatchObject([
      { text: "CI failed. 请看一下", history: [] },
      { text: "CI failed again.", history: ["CI failed. 请看一下"] },
    ]);
  await expect(deliver("ci:3", "No.", "stale")).rejects.toThrow("The daemon answered 401");
});
