import { setTimeout as sleep } from "node:timers/promises";
import {
  type GitHubStub,
  type StubPull,
  signWebhook,
  type Webhook,
} from "@homeward/testkit/github-stub";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { timeMs } from "../harness/alternate.ts";
import { type BareProbe, connectProbe } from "../harness/bare-probe.ts";
import { type Client, connect, TOKEN } from "../harness/client.ts";
import { type Echoes, listenForEchoes } from "../harness/echoes.ts";
import type { Harness } from "../harness/harness.ts";
import { benchAgent, githubChannel, homeward, newPlace } from "../harness/homeward.ts";
import { seedSessions } from "../harness/seed.ts";
import { startServer } from "../harness/server.ts";
import { type Api, bind, FIRST_PROMPT, openSession, runTurn } from "../harness/sessions.ts";
import { until } from "../harness/until.ts";
import { serveQuietPulls, untilWatching } from "../harness/watch.ts";
import { atMost } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median, p99 } from "../report/statistics.ts";

/** Together they span two poll intervals, so that as many meet a poll as would in real use. */
const ROUNDS = 800;
/** Any faster, and the rounds' queries would pass GitHub's limit of 2,000 a minute. */
const ROUND_MS = 150;
const WARM_UP = 80;
/** How far into its round the probe is sent. By then Homeward has usually gone quiet. */
const PROBE_AT = 0.75;
/** The daemon's defaults allow no more. A PR's turn then comes round too seldom to be a burst. */
const LIVE_SESSIONS = 8;
const PRS_PER_SESSION = 10;
const MARKER = /remark-\d+/g;

interface Scene {
  github: GitHubStub;
  /** Those that live sessions follow. */
  pulls: StubPull[];
  hook: Client;
  probe: BareProbe;
  echoes: Echoes;
}

interface Round {
  marker: string;
  sentAtMs: number;
  probeMs: number;
}

/** From sending a comment's webhook until the agent's process has the prompt. */
export async function webhook(harness: Harness): Promise<Findings> {
  await using opened = new AsyncDisposableStack();
  const scene = await setScene(harness, opened);
  const played = await play(scene, WARM_UP + harness.samples(ROUNDS));
  const { arrivalsMs } = scene.echoes;
  await until("every comment to reach an agent", () => arrivalsMs.size === played.length);

  const rounds = played.slice(WARM_UP);
  const promptsMs = rounds.map((round) => Number(arrivalsMs.get(round.marker)) - round.sentAtMs);
  const probesMs = rounds.map(({ probeMs }) => probeMs);
  const worst = (samples: number[]): number => Math.max(...samples);
  const comparisons = Object.entries({ median, p99, worst }).map(([name, of]) => ({
    what: `Webhook to prompt, ${name}`,
    unit: "ms" as const,
    ours: of(promptsMs),
    against: "bare probe",
    theirs: of(probesMs),
    target: of === p99 ? atMost(10) : undefined,
  }));
  return { comparisons };
}

async function setScene(harness: Harness, opened: AsyncDisposableStack): Promise<Scene> {
  const { github, pulls: watched } = await serveQuietPulls();
  opened.defer(github.close);
  const place = newPlace(harness);
  await seedSessions(place, watched);

  const echoes = opened.use(await listenForEchoes(MARKER));
  const webhookPort = await findFreePort();
  const channel = { ...githubChannel(github), webhookPort, webhookSecret: TOKEN };
  const config = { agents: benchAgent(echoes.port), channels: { github: channel } };
  const { client } = opened.use(await startServer(homeward(harness, place, config)));
  await untilWatching(client);
  // The live sessions are the more recently active, so events go to them.
  const pulls = watched.slice(0, LIVE_SESSIONS * PRS_PER_SESSION);
  await followLive(client, place.workspace, pulls);

  const hook = opened.use(connect(`http://127.0.0.1:${webhookPort}`));
  return { github, pulls, hook, echoes, probe: opened.use(await connectProbe(github)) };
}

async function followLive(api: Api, workspace: string, pulls: StubPull[]): Promise<void> {
  for (let seat = 0; seat < LIVE_SESSIONS; seat += 1) {
    const { sessionId } = await openSession(api, workspace);
    await runTurn(api, sessionId, FIRST_PROMPT, "completed");
    const own = pulls.filter((_, index) => index % LIVE_SESSIONS === seat);
    for (const pull of own) await bind(api, sessionId, pull);
  }
}

/** Webhooks keep to a timetable, however late the prompts are. A probe comes between each two. */
async function play(scene: Scene, rounds: number): Promise<Round[]> {
  const played: Round[] = [];
  const startMs = performance.now();
  const waitFor = (round: number): Promise<void> =>
    sleep(Math.max(0, startMs + round * ROUND_MS - performance.now()));

  for (let round = 0; round < rounds; round += 1) {
    const pull = scene.pulls[round % scene.pulls.length] as StubPull;
    const marker = `remark-${round}`;
    await waitFor(round);
    const sentAtMs = await sendComment(scene, pull, `Please look at this again (${marker}).`);
    await waitFor(round + PROBE_AT);
    played.push({ marker, sentAtMs, probeMs: await timeMs(() => scene.probe.send(pull)) });
  }
  return played;
}

/** Returns the time at which the comment's webhook left. */
async function sendComment({ github, hook }: Scene, pull: StubPull, text: string): Promise<number> {
  pull.comment("reviewer", text);
  const receiver = { url: "http://127.0.0.1/", secret: TOKEN };
  const request = await signWebhook(github.webhooks.pop() as Webhook, receiver);
  const [body, headers] = [await request.text(), Object.fromEntries(request.headers)];
  const sentAtMs = performance.now();
  await hook.send("POST", "/", body, headers);
  return sentAtMs;
}
