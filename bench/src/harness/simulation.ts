import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { quoteForShell } from "@homeward/conformance/driver";
import { type GitHubStub, type StubPull, serveGitHubStub } from "@homeward/testkit/github-stub";
import type { Harness } from "./harness.ts";
import { githubChannel, newPlace } from "./homeward.ts";
import { SEEDED_AGE_MS, seedSessions } from "./seed.ts";
import { ownProgram, programPath, startServer } from "./server.ts";
import type { Api } from "./sessions.ts";
import { openQuietPulls, untilWatching } from "./watch.ts";

export interface SimulationSetUp {
  workspace: string;
  startMs: number;
  channel: object;
}

export interface Poll {
  pollMs: number;
  /** What agents received since the last poll. */
  prompts: string[];
  /** Warnings and errors in the log. */
  complaints: string[];
}

export interface Vitals {
  /** After a full collection, buffers included. */
  heapBytes: number;
  residentBytes: number;
  openFiles: number;
  daemonDatabaseBytes: number;
  adapterDatabaseBytes: number;
}

export interface FollowedPull {
  pull: StubPull;
  sessionId: string;
}

/** Homeward watching 1,000 pull requests of the stub, on a clock that moves only when told to. */
export interface Simulation extends AsyncDisposable {
  github: GitHubStub;
  api: Api;
  workspace: string;
  followed: FollowedPull[];
  pollAfter(delayMs: number): Promise<Poll>;
  vitals(): Promise<Vitals>;
}

/** With `gh`, the daemon refreshes the states of its bindings from the stub as well. */
export async function startSimulation(
  harness: Harness,
  { gh }: { gh: boolean },
): Promise<Simulation> {
  await using opened = new AsyncDisposableStack();
  let nowMs = Date.now() - SEEDED_AGE_MS;
  const github = await serveGitHubStub({ clock: { now: () => nowMs } });
  opened.defer(github.close);
  const pulls = openQuietPulls(github);
  const { home, workspace } = newPlace(harness);
  const sessionIds = await seedSessions({ home, workspace }, pulls);

  nowMs = Date.now();
  const setUp: SimulationSetUp = { workspace, startMs: nowMs, channel: githubChannel(github) };
  const program = ownProgram("simulated-homeward", home, JSON.stringify(setUp));
  const args = (port: number): string[] => ["--expose-gc", ...program.args(port)];
  const env = { ...program.env, ...(gh && installGh(harness.folder("bin"), github)) };
  const { client } = opened.use(await startServer({ home, args, env }));

  async function pollAfter(delayMs: number): Promise<Poll> {
    nowMs += delayMs;
    const poll = await client.send<Poll>("POST", `/bench/poll/${nowMs}`);
    if (poll.complaints.length === 0) return poll;
    throw new Error(`Homeward complained in the simulation: ${poll.complaints.join("\n")}`);
  }

  await pollAfter(0);
  await untilWatching(client);
  const running = opened.move();
  return {
    github,
    api: client,
    workspace,
    followed: pulls.map((pull, index) => ({ pull, sessionId: sessionIds[index] ?? "" })),
    pollAfter,
    vitals: () => client.send("GET", "/bench/vitals"),
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

/** Returns the environment in which `gh` is our stand-in. */
function installGh(folder: string, github: GitHubStub): Record<string, string> {
  const command = [process.execPath, programPath("gh")].map(quoteForShell).join(" ");
  writeFileSync(join(folder, "gh"), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return {
    PATH: [folder, process.env.PATH].join(delimiter),
    GH_HOST: new URL(github.webUrl).host,
    STUB_GRAPHQL_URL: github.graphqlUrl,
    STUB_TOKEN: github.token,
    NODE_COMPILE_CACHE: folder,
  };
}
