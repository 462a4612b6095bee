import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GitHubStub } from "@homeward/testkit/github-stub";
import { TOKEN } from "./client.ts";
import type { Harness } from "./harness.ts";
import { type Program, programPath } from "./server.ts";

export const NO_QUEUE_LIMIT = { maxPendingTurns: Number.MAX_SAFE_INTEGER };

/** The folders of one daemon. */
export interface Place {
  home: string;
  workspace: string;
}

export function newPlace(harness: Harness): Place {
  return { home: harness.folder("home"), workspace: harness.workspace() };
}

/** The packed `homeward serve`. `config` is laid over one agent, one workspace and no channel. */
export function homeward(
  harness: Harness,
  { home, workspace }: Place,
  config: object = {},
): Program {
  const bin = harness.bin();
  const usual = { agents: benchAgent(), workspaces: [{ cwd: workspace }] };
  writeFileSync(join(home, "config.yaml"), JSON.stringify({ ...usual, ...config }));
  return {
    home,
    args: (port) => [bin, "serve", "--home", home, "--port", String(port)],
    env: { HOMEWARD_TOKEN: TOKEN },
  };
}

/** The config's `agents`. Given a port, the agent repeats there each prompt that it receives. */
export function benchAgent(echoPort?: number, ...more: string[]): object {
  const args = [programPath("agent"), String(echoPort ?? ""), ...more];
  return { bench: { command: process.execPath, args } };
}

/** The channel of the starter config, without its cap on prompts an hour. */
export function githubChannel({ token, baseUrl }: GitHubStub): object {
  return {
    type: "github",
    token,
    baseUrl,
    deliverToBoundSessions: true,
    prWatchEvents: ["ci_failure", "merge_conflict", "head_change", "state_change"],
    maxWakesPerHour: 1_000_000,
  };
}
