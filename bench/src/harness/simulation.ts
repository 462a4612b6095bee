import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, MINUTE_MS, quoteForShell, SECOND_MS } from "@homeward/base";
import type { ForgeAccounts } from "@homeward/server";
import {
  type GitHubStub,
  type StubOptions,
  type StubPull,
  serveGitHubStub,
} from "@homeward/testkit/github-stub";
import type { Harness } from "./harness.ts";
import { githubChannel, newPlace } from "./homeward.ts";
import { SEEDED_AGE_MS, seedSessions } from "./seed.ts";
import { ownProgram, programPath, startServer } from "./server.ts";
import type { Api, Pr } from "./sessions.ts";
import { openQuietPulls, untilWatching } from "./watch.ts";

/** A poll leaves a spare connection for each request that it made at once. Node closes them by then. */
const KEEP_ALIVE_MS = 7 * SECOND_MS;

export interface SimulationSetUp {
  workspace: string;
  startMs: number;
  channel: object;
  accounts: ForgeAccounts | undefined;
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

/** Homeward watching a stub's pull requests, on a clock that moves only when told to. */
interface Watching extends AsyncDisposable {
  api: Api;
  workspace: string;
  sessionIds: string[];
  pollAfter(delayMs: number): Promise<Poll>;
  /** Time passes second by second, and the adapter polls by its own timers. Gives the prompts. */
  pass(durationMs: number): Promise<string[]>;
  vitals(): Promise<Vitals>;
}

/** It watches 1,000 on GitHub. */
export interface Simulation extends Omit<Watching, "sessionIds"> {
  github: GitHubStub;
  followed: FollowedPull[];
  nowMs(): number;
}

/** A stub's clock. It begins as long ago as the seeded sessions did. */
export function settableClock(): { nowMs: number; now(): number } {
  const clock = { nowMs: Date.now() - SEEDED_AGE_MS, now: (): number => clock.nowMs };
  return clock;
}

/** With `gh`, the daemon refreshes the states of its bindings from the stub as well. */
export async function startSimulation(
  harness: Harness,
  { gh, tokenKind }: { gh: boolean } & Pick<StubOptions, "tokenKind">,
): Promise<Simulation> {
  await using opened = new AsyncDisposableStack();
  const clock = settableClock();
  const github = await serveGitHubStub({ clock, tokenKind });
  opened.defer(github.close);
  const pulls = openQuietPulls(github);
  const env = gh ? installGh(harness.folder("bin"), github) : {};
  const channel = githubChannel(github);
  const watching = opened.use(await startWatching(harness, pulls, { clock, channel, env }));
  const running = opened.move();
  return {
    ...watching,
    github,
    nowMs: clock.now,
    followed: pulls.map((pull, index) => ({ pull, sessionId: watching.sessionIds[index] ?? "" })),
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

interface Forge extends Pick<SimulationSetUp, "channel"> {
  clock: { nowMs: number };
  accounts?: ForgeAccounts;
  env?: Record<string, string>;
}

export async function startWatching(
  harness: Harness,
  pulls: readonly Pr[],
  { clock, channel, accounts, env }: Forge,
): Promise<Watching> {
  await using opened = new AsyncDisposableStack();
  const { home, workspace } = newPlace(harness);
  const sessionIds = await seedSessions({ home, workspace }, pulls);

  clock.nowMs = Date.now();
  const setUp: SimulationSetUp = { workspace, startMs: clock.nowMs, channel, accounts };
  const program = ownProgram("simulated-homeward", home, JSON.stringify(setUp));
  const args = (port: number): string[] => ["--expose-gc", ...program.args(port)];
  const { client } = opened.use(await startServer({ home, args, env: { ...program.env, ...env } }));

  async function moveOn(how: "poll" | "pass", delayMs: number): Promise<Poll> {
    clock.nowMs += delayMs;
    const poll = await client.send<Poll>("POST", `/bench/${how}/${clock.nowMs}`);
    if (poll.complaints.length === 0) return poll;
    throw new Error(`Homeward complained in the simulation: ${poll.complaints.join("\n")}`);
  }

  async function pass(durationMs: number): Promise<string[]> {
    const prompts: string[] = [];
    for (let passedMs = 0; passedMs < durationMs; passedMs += SECOND_MS) {
      prompts.push(...(await moveOn("pass", SECOND_MS)).prompts);
    }
    return prompts;
  }

  const pollAfter = (delayMs: number): Promise<Poll> => moveOn("poll", delayMs);
  // With a fine-grained token, the first look at 1,000 meets GitHub's limit for one minute.
  await pollAfter(0).catch((error: unknown) => {
    if (!describeError(error).includes("rate limit")) throw error;
    return pollAfter(2 * MINUTE_MS);
  });
  await untilWatching(client, pulls.length);
  const running = opened.move();
  return {
    ...{ api: client, workspace, sessionIds, pollAfter, pass },
    vitals: () => sleep(KEEP_ALIVE_MS).then(() => client.send("GET", "/bench/vitals")),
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
