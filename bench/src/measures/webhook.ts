import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import type { GitHubStub, StubPull } from "@homeward/testkit/github-stub";
import { findFreePort } from "@homeward/testkit/ports.ts";
import { timeMs } from "../harness/alternate.ts";
import { type BareProbe, connectProbe } from "../harness/bare-probe.ts";
import { type Client, connect, TOKEN } from "../harness/client.ts";
import { type Echoes, listenForEchoes } from "../harness/echoes.ts";
import type { Harness } from "../harness/harness.ts";
import { benchAgent, githubChannel, homeward, newPlace } from "../harness/homeward.ts";
import { seedSessions } from "../harness/seed.ts";
import { startServer } from "../harness/server.ts";
import {
  type Api,
  bind,
  FIRST_PROMPT,
  HUNG_WAKE,
  openSession,
  runTurn,
} from "../harness/sessions.ts";
import { until } from "../harness/until.ts";
import { serveQuietPulls, signLatestWebhook, untilWatching } from "../harness/watch.ts";
import { atMost, type Comparison } from "../report/comparison.ts";
import type { Findings } from "../report/report.ts";
import { median, p99 } from "../report/statistics.ts";

/** Together they span two poll intervals, so that as many meet a poll as would in real use. */
const ROUNDS = 800;
/** Any faster, and the rounds' queries would pass GitHub's limit of 2,000 a minute. */
const ROUND_MS = 150;
const WARM_UP = 80;
/** How far into its round the probe is sent. By then Homeward has usually gone quiet. */
const PROBE_AT = 0.75;
/** As many as the daemon's defaults allow. A PR's turn then comes round too seldom to be a burst. */
const LIVE_SESSIONS = 8;
const PRS_PER_SESSION = 10;
/** They end before the daemon gives up on the hung wake, after a minute. */
const BUSY_ROUNDS = 300;
const LOG_BYTES = 200_000_000;
const LOG_PIECE = "2027-01-04T09:00:00.0000000Z Compiling one more module of the project\n".repeat(
  1000,
);
const MARKER = new RegExp(`remark-\\d+|${HUNG_WAKE}`, "g");

interface Scene {
  github: GitHubStub;
  /** Those that live sessions follow. */
  pulls: StubPull[];
  /** Only a sleeping session follows it, and its agent never finishes a wake. */
  ofSleeper: StubPull;
  api: Api;
  hook: Client;
  probe: BareProbe;
  echoes: Echoes;
}

interface Round<Between> {
  promptMs: number;
  between: Between;
}

/** From sending a comment's webhook until the agent's process has the prompt. */
export async function webhook(harness: Harness): Promise<Findings> {
  const calm = await whileCalm(harness);
  const promptsMs = calm.map(({ promptMs }) => promptMs);
  const probesMs = calm.map(({ between }) => between);
  const worst = (samples: number[]): number => Math.max(...samples);
  const beside = { unit: "ms", against: "bare probe" } as const;
  const comparisons = Object.entries({ median, p99, worst }).map(
    ([name, of]): Comparison => ({
      ...beside,
      what: `Webhook to prompt, ${name}`,
      ours: of(promptsMs),
      theirs: of(probesMs),
      target: of === p99 ? atMost(10) : undefined,
    }),
  );
  // A probe among that work would wait for the busy stub, and make the target easier.
  comparisons.push({
    ...beside,
    what: "Webhook to prompt beside a poll, a log and a hung wake, p99",
    ours: p99(await whileBusy(harness)),
    theirs: p99(probesMs),
    target: atMost(10),
  });
  return { comparisons };
}

/** A bare probe comes between each two webhooks. */
async function whileCalm(harness: Harness): Promise<Round<number>[]> {
  await using opened = new AsyncDisposableStack();
  const scene = await setScene(harness, opened, {});
  const rounds = WARM_UP + harness.samples(ROUNDS);
  const played = await play(scene, 0, rounds, (pull) => timeMs(() => scene.probe.send(pull)));
  return played.slice(WARM_UP);
}

/** One poll follows another, as one log does. A webhook that falls between two logs does not count. */
async function whileBusy(harness: Harness): Promise<number[]> {
  await using opened = new AsyncDisposableStack();
  const scene = await setScene(harness, opened, { pollInterval: 1 });
  // Polls with no pause between them would meet GitHub's limits in half a minute, and rest.
  opened.adopt(setInterval(scene.github.renewLimits, SECOND_MS), clearInterval);
  await play(scene, 0, WARM_UP, async () => {});
  const logs = opened.use(failWithHugeLogs(scene.pulls.pop() as StubPull));
  await until("a log to be read", logs.isBeingRead);
  scene.ofSleeper.comment("reviewer", "Please wake up.");
  await until("a wake to hang", () => scene.echoes.arrivalsMs.has(HUNG_WAKE));

  const rounds = harness.samples(BUSY_ROUNDS);
  const played = await play(scene, WARM_UP, rounds, async () => logs.isBeingRead());
  await untilWatching(scene.api);
  return played.filter(({ between }) => between).map(({ promptMs }) => promptMs);
}

/** Another check fails whenever the last one's log has been read. */
function failWithHugeLogs(pull: StubPull): Disposable & { isBeingRead(): boolean } {
  let [failures, readers, isOver] = [0, 0, false];

  function* log(): Iterable<string> {
    readers += 1;
    try {
      for (let bytes = 0; bytes < LOG_BYTES; bytes += LOG_PIECE.length) yield LOG_PIECE;
      yield "##[error]The build failed.\n";
    } finally {
      readers -= 1;
      if (!isOver) failAnother();
    }
  }

  function failAnother(): void {
    pull.push();
    pull.failCheck(`build-${++failures}`, { log });
  }

  failAnother();
  return {
    isBeingRead: () => readers > 0,
    [Symbol.dispose](): void {
      isOver = true;
    },
  };
}

async function setScene(
  harness: Harness,
  opened: AsyncDisposableStack,
  settings: object,
): Promise<Scene> {
  const { github, pulls: watched } = await serveQuietPulls();
  opened.defer(github.close);
  const place = newPlace(harness);
  await seedSessions(place, watched);

  const echoes = opened.use(await listenForEchoes(MARKER));
  const webhookPort = await findFreePort();
  const channel = { ...githubChannel(github), ...settings, webhookPort, webhookSecret: TOKEN };
  const config = {
    agents: benchAgent(echoes.port, HUNG_WAKE),
    maxLiveSessions: LIVE_SESSIONS + 1,
    channels: { github: channel },
  };
  const { client } = opened.use(await startServer(homeward(harness, place, config)));
  await untilWatching(client);
  // The live sessions are the more recently active, so events go to them.
  const pulls = watched.slice(0, LIVE_SESSIONS * PRS_PER_SESSION);
  await followLive(client, place.workspace, pulls);

  const hook = opened.use(connect(`http://127.0.0.1:${webhookPort}`));
  const probe = opened.use(await connectProbe(github));
  return { github, pulls, ofSleeper: watched.at(-1) as StubPull, api: client, hook, echoes, probe };
}

async function followLive(api: Api, workspace: string, pulls: StubPull[]): Promise<void> {
  for (let seat = 0; seat < LIVE_SESSIONS; seat += 1) {
    const { sessionId } = await openSession(api, workspace);
    await runTurn(api, sessionId, FIRST_PROMPT, "completed");
    const own = pulls.filter((_, index) => index % LIVE_SESSIONS === seat);
    for (const pull of own) await bind(api, sessionId, pull);
  }
}

/** Webhooks keep to a timetable, however late the prompts are. */
async function play<Between>(
  { github, pulls, hook, echoes }: Scene,
  firstMarker: number,
  rounds: number,
  between: (pull: StubPull) => Promise<Between>,
): Promise<Round<Between>[]> {
  const sent: { marker: string; atMs: number; between: Between }[] = [];
  const startMs = performance.now();
  const waitFor = (round: number): Promise<void> =>
    sleep(Math.max(0, startMs + round * ROUND_MS - performance.now()));

  for (let round = 0; round < rounds; round += 1) {
    const pull = pulls[round % pulls.length] as StubPull;
    const marker = `remark-${firstMarker + round}`;
    await waitFor(round);
    pull.comment("reviewer", `Please look at this again (${marker}).`);
    const send = await signLatestWebhook(github, hook);
    const atMs = performance.now();
    await send();
    await waitFor(round + PROBE_AT);
    sent.push({ marker, atMs, between: await between(pull) });
  }

  const { arrivalsMs } = echoes;
  await until("every comment to reach an agent", () =>
    sent.every(({ marker }) => arrivalsMs.has(marker)),
  );
  return sent.map(({ marker, atMs, between }) => ({
    promptMs: Number(arrivalsMs.get(marker)) - atMs,
    between,
  }));
}
