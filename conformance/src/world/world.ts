import { type Log, MINUTE_MS, SECOND_MS, silentLog } from "@homeward/base";
import { type Client, createClient, type Schemas, unwrap } from "@homeward/sdk";
import {
  createGitHubStub,
  type GitHubStub,
  type PullDetails,
  type StubOptions,
  type StubPull,
  signWebhook,
  type Webhook,
} from "@homeward/testkit/github-stub";
import type { DaemonHost } from "./daemon-host.ts";
import {
  type AdapterSetUp,
  createInProcessAdapter,
  type InProcessAdapter,
} from "./in-process-adapter.ts";
import { createInProcessDaemon, type InProcessDaemon } from "./in-process-daemon.ts";
import { type LesserForge, limitForgeTo } from "./lesser-forge.ts";
import { createNetwork, type Network, type Send } from "./network.ts";
import { type SessionDetails, startSession, type WorldSession } from "./session.ts";
import { createVirtualClock, untilQuiet, type VirtualClock } from "./virtual-clock.ts";

export interface WorldOptions {
  /** Keys of the GitHub channel. Private delivery and the four usual watch events start on. */
  channel?: Record<string, unknown>;
  /** More entries for the config file's `channels`. */
  otherChannels?: Record<string, unknown>;
  /** Answers the adapter's requests to any host but GitHub and the daemons. */
  elsewhere?: Send;
  github?: Omit<StubOptions, "clock">;
  /** How far GitHub's clock is ahead of everyone else's. */
  githubAheadMs?: number;
  /** The adapter finds only the abilities of such a forge. */
  forge?: LesserForge | undefined;
  daemons?: number;
  maxPendingTurns?: number;
  maxLiveSessions?: number;
  maxWaitingSessions?: number;
  log?: Log;
  notify?: AdapterSetUp["notify"];
}

/** GitHub, the adapter and its daemons, on one virtual clock. */
export interface World<Daemon extends DaemonHost = InProcessDaemon> {
  clock: VirtualClock;
  github: GitHubStub;
  adapter: InProcessAdapter;
  daemon: Daemon;
  daemons: Daemon[];
  intercept: Network["intercept"];
  /** For the `/channels` routes. */
  channels: Client;
  /** The GitHub channel's config. A change counts from the adapter's next start. */
  config: Record<string, unknown>;
  openPull(details?: PullDetails): StubPull;
  /** A session that has had one turn, and is more recently active than those before it. */
  startSession(details?: SessionDetails & { daemon?: Daemon }): Promise<WorldSession>;
  /** A minute passes and the adapter polls, so many times. */
  poll(times?: number): Promise<void>;
  /** Kills the adapter and every daemon, and starts them again. */
  restart(): Promise<void>;
  /** Hands a signed webhook to the adapter, the latest unless given. Its look needs time to pass. */
  sendWebhook(webhook?: Webhook): Promise<Response | undefined>;
  /** Oldest first. */
  events(): Promise<Schemas["ChannelEvent"][]>;
  status(): Promise<Schemas["ChannelsStatus"]>;
  /** What needs the user. */
  attention(): Promise<Schemas["AttentionItem"][]>;
  /** Ends its processes, and leaves their disks to the next world. Only thousands of worlds need it. */
  close(): Promise<void>;
}

const START_MS = Date.UTC(2027, 0, 4, 9);
const FIRST_PORT = 4180;
const WEBHOOK_SECRET = "the secret of this world's webhooks";

function countIds(): () => string {
  let count = 0;
  return () => `00000000-0000-4000-8000-${String(++count).padStart(12, "0")}`;
}

/** A world whose daemons run in this process. Everything is started, and nothing has polled yet. */
export function createWorld(options: WorldOptions = {}): Promise<World> {
  const { log = silentLog, maxPendingTurns, maxLiveSessions, maxWaitingSessions } = options;
  const limits = { maxPendingTurns, maxLiveSessions, maxWaitingSessions };
  const shared = { clock: createVirtualClock(START_MS), newId: countIds() };
  const daemonAt = (port: number): InProcessDaemon =>
    createInProcessDaemon({ ...shared, ...limits, port, log });
  const others = Array.from({ length: (options.daemons ?? 1) - 1 }, (_, index) =>
    daemonAt(FIRST_PORT + 1 + index),
  );
  return createWorldAround([daemonAt(FIRST_PORT), ...others], shared, options);
}

export async function createWorldAround<Daemon extends DaemonHost>(
  daemons: [Daemon, ...Daemon[]],
  { clock, newId }: { clock: VirtualClock; newId: () => string },
  options: WorldOptions,
): Promise<World<Daemon>> {
  const now = (): number => clock.now() + (options.githubAheadMs ?? 0);
  const github = createGitHubStub({ ...options.github, clock: { ...clock, now } });
  const network = createNetwork((request) => {
    const daemon = daemons.find(({ baseUrl }) => request.url.startsWith(`${baseUrl}/`));
    const isGitHub = [github.baseUrl, github.graphqlUrl, github.logsUrl].some((url) =>
      request.url.startsWith(url),
    );
    return (daemon?.send ?? (isGitHub ? undefined : options.elsewhere) ?? github.fetch)(request);
  });
  const config = { ...usualConfig(github), ...options.channel };
  const adapter = createInProcessAdapter({
    channels: () => ({ github: config, ...options.otherChannels }),
    daemons,
    clock,
    newId,
    log: options.log ?? silentLog,
    send: network.send,
    notify: options.notify,
    limitForge: options.forge && limitForgeTo(options.forge),
  });
  const channels = createClient({ baseUrl: "http://adapter.invalid", fetch: adapter.send });

  async function kill(): Promise<void> {
    adapter.kill();
    for (const daemon of daemons) await daemon.kill();
  }

  async function start(): Promise<void> {
    for (const daemon of daemons) await daemon.start();
    await adapter.start();
    await untilQuiet();
  }

  await start();
  return {
    ...{ clock, github, adapter, daemons, channels, config },
    daemon: daemons[0],
    intercept: network.intercept,
    openPull: (details) => github.repository().openPull(details),
    async startSession({ daemon = daemons[0], ...details } = {}): Promise<WorldSession> {
      await clock.advance(SECOND_MS);
      return startSession(daemon, details);
    },
    async poll(times: number = 1): Promise<void> {
      for (let count = 0; count < times; count += 1) {
        await clock.advance(MINUTE_MS);
        await adapter.call(({ poll }) => poll());
        await untilQuiet();
      }
    },
    async restart(): Promise<void> {
      await kill();
      await start();
    },
    async sendWebhook(webhook = github.webhooks.at(-1)): Promise<Response | undefined> {
      if (webhook === undefined) throw new Error("Nothing has happened that sends a webhook.");
      const request = await signWebhook(webhook, {
        url: "http://hook.invalid/",
        secret: WEBHOOK_SECRET,
      });
      return adapter.call(({ receiveWebhook }) => receiveWebhook("github", request));
    },
    async events(): Promise<Schemas["ChannelEvent"][]> {
      const params = { query: { limit: 1000 } };
      const { events } = await unwrap(channels.GET("/channels/events", { params }));
      return events.sort((a, b) => a.id - b.id);
    },
    status: () => unwrap(channels.GET("/channels")),
    attention: async () => (await unwrap(channels.GET("/channels/attention"))).items,
    async close(): Promise<void> {
      await kill();
      for (const { disk } of [adapter, ...daemons]) disk?.recycle();
    },
  };
}

function usualConfig({ token, baseUrl }: GitHubStub): Record<string, unknown> {
  return {
    type: "github",
    token,
    baseUrl,
    deliverToBoundSessions: true,
    prWatchEvents: ["ci_failure", "merge_conflict", "head_change", "state_change"],
    webhookSecret: WEBHOOK_SECRET,
  };
}
