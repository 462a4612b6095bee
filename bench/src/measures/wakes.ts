import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { connect, TOKEN } from "../harness/client.ts";
import { type Echoes, listenForEchoes } from "../harness/echoes.ts";
import type { Harness } from "../harness/harness.ts";
import { benchAgent, githubChannel, homeward, newPlace } from "../harness/homeward.ts";
import { seedSessions } from "../harness/seed.ts";
import { programPath, startServer } from "../harness/server.ts";
import { until } from "../harness/until.ts";
import { serveQuietPulls, signLatestWebhook, untilWatching } from "../harness/watch.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";

const SESSIONS = 200;
/** The daemon's default `maxLiveSessions`. */
const AT_A_TIME = 8;
const MARKER = /failure-\d+/g;
const MOST_MINUTES = 30;

/** Every sleeping session's pull request fails at once. Timed until the last agent has its prompt. */
export async function wakes(harness: Harness): Promise<Findings> {
  const count = harness.samples(SESSIONS);
  return {
    comparisons: [
      {
        what: `${count} sleeping sessions fail at once`,
        unit: "ms",
        ours: await throughHomeward(harness, count),
        against: "bare agents",
        theirs: await bare(harness.workspace(), count),
        target: atMost(1.25),
      },
    ],
  };
}

async function throughHomeward(harness: Harness, count: number): Promise<number> {
  await using opened = new AsyncDisposableStack();
  const { github, pulls } = await serveQuietPulls(count);
  opened.defer(github.close);
  const place = newPlace(harness);
  await seedSessions(place, pulls);
  const echoes = opened.use(await listenForEchoes(MARKER));
  const webhookPort = await findFreePort();
  const channel = { ...githubChannel(github), webhookPort, webhookSecret: TOKEN };
  const config = { agents: benchAgent(echoes.port), channels: { github: channel } };
  const { client } = opened.use(await startServer(homeward(harness, place, config)));
  await untilWatching(client, count);

  const hook = opened.use(connect(`http://127.0.0.1:${webhookPort}`));
  const webhooks: (() => Promise<void>)[] = [];
  const startMs = performance.now();
  for (const [index, pull] of pulls.entries()) {
    pull.failCheck(`failure-${index}`, { log: "##[error]Unused import" });
    webhooks.push(await signLatestWebhook(github, hook));
  }
  for (const send of webhooks) await send();
  return (await lastArrivalMs(echoes, count)) - startMs;
}

async function bare(cwd: string, count: number): Promise<number> {
  using echoes = await listenForEchoes(MARKER);
  const waiting = Array.from({ length: count }, (_, index) => `failure-${index}`).values();
  const startMs = performance.now();
  const lines = Array.from({ length: AT_A_TIME }, async () => {
    for (const text of waiting) await wakeAndPrompt(cwd, echoes.port, text);
  });
  await Promise.all(lines);
  return (await lastArrivalMs(echoes, count)) - startMs;
}

async function wakeAndPrompt(cwd: string, echoPort: number, text: string): Promise<void> {
  const child = spawn(process.execPath, [programPath("agent"), String(echoPort)], {
    cwd,
    env: {},
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const { agent } = acp
    .client({ name: "bench" })
    .onNotification("session/update", () => {})
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  const sessionId = text;
  await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION });
  await agent.request("session/resume", { sessionId, cwd, mcpServers: [] });
  await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
  child.stdin.end();
  await exited;
}

async function lastArrivalMs({ arrivalsMs }: Echoes, count: number): Promise<number> {
  await until("every failure to reach an agent", () => arrivalsMs.size === count, MOST_MINUTES);
  return Math.max(...arrivalsMs.values());
}
