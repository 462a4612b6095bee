import { describeError, isoTime } from "@homeward/base";
import { createDaemonWaits } from "../bindings/daemon-waits.ts";
import { createFollowers } from "../bindings/followers.ts";
import type { Channel, ChannelContext, ChannelHealth } from "../channel-context.ts";
import { createWaits } from "../core/waits.ts";
import { createGitHubApi } from "./api/github-api.ts";
import { webHost } from "./api/hosts.ts";
import type { GitHubChannelParts } from "./channel-parts.ts";
import type { GitHubConfig } from "./config.ts";
import { createGate } from "./delivery/gate.ts";
import { createHealth } from "./health.ts";
import { createInbox } from "./inbox/inbox.ts";
import { createPasses, type Passes } from "./passes.ts";
import { createPublicLane } from "./public-lane/public-lane.ts";
import { createSchedule } from "./schedule.ts";
import { listenForWebhooks } from "./webhooks/listen.ts";
import { createWebhookApp } from "./webhooks/webhook-app.ts";

const NO_TOKEN = "There is no GitHub token. Set GITHUB_TOKEN, or useLocalGh: true, and restart.";

export type ReadGhToken = (host: string) => Promise<string>;

export interface GitHubChannel extends Channel {
  /** What the routes read. It is there even with no token. */
  view: Pick<GitHubChannelParts, "context" | "host" | "inbox" | "followers">;
  receiveWebhook(request: Request): Promise<Response>;
}

export function createGitHubChannel(
  config: GitHubConfig,
  context: ChannelContext,
  readGhToken: ReadGhToken | undefined,
): GitHubChannel {
  const { clock, fetch, log } = context;
  const waits = createWaits(context);
  const daemonWaits = createDaemonWaits(waits, clock);
  const host = webHost(config.baseUrl);
  const inbox = createInbox(context);
  const view = { context, host, inbox, followers: createFollowers(context, daemonWaits) };
  const health = createHealth(context);
  let connected: { token: string; parts: GitHubChannelParts; passes: Passes } | undefined;
  let isStarted = false;
  let stopListening: (() => Promise<void>) | undefined;

  function connect(token: string): void {
    const { baseUrl, prWatchEvents } = config;
    const withMergeState = prWatchEvents.includes("ready_to_merge");
    const api = createGitHubApi({ baseUrl, token, fetch, clock, waits, log, withMergeState });
    const publicLane = config.publicReplies
      ? createPublicLane({ context, config, inbox, api, waits })
      : undefined;
    const gate = createGate(context, config, api);
    const parts = { ...view, config, daemonWaits, api, gate, publicLane };
    connected = { token, parts, passes: createPasses(parts, health) };
    if (isStarted) publicLane?.conversations.start();
  }

  /** Asked at each poll until it works, so that `gh auth login` needs no restart. */
  async function connectThroughGh(): Promise<void> {
    if (!config.useLocalGh || !readGhToken) return health.report("token", NO_TOKEN);
    try {
      const token = await readGhToken(host);
      if (token !== connected?.token) {
        await connected?.parts.publicLane?.conversations.stop();
        connect(token);
      }
      health.report("token", undefined);
    } catch (error) {
      health.report("token", describeError(error));
    }
  }

  const schedule = createSchedule(
    context,
    {
      async poll(): Promise<void> {
        if (!config.token && (connected?.parts.api.isRejected() ?? true)) await connectThroughGh();
        await connected?.passes.poll();
      },
      look: async (targets) => connected?.passes.look(targets),
      catchUp: async () => connected?.passes.catchUp(),
    },
    config.pollInterval,
  );

  function webhookApp(secret: string): ReturnType<typeof createWebhookApp> {
    return createWebhookApp({ secret, log, look: schedule.look });
  }

  if (config.token) connect(config.token);
  return {
    view,
    async start(): Promise<void> {
      const { webhookPort: port, webhookHost, webhookSecret } = config;
      if (port !== undefined && webhookSecret) {
        stopListening = await listenForWebhooks(webhookApp(webhookSecret), {
          host: webhookHost,
          port,
          log,
        });
      }
      isStarted = true;
      connected?.parts.publicLane?.conversations.start();
      schedule.start();
    },
    poll: schedule.poll,
    nudge: schedule.nudge,
    async stop(): Promise<void> {
      isStarted = false;
      await Promise.all([
        schedule.stop(),
        stopListening?.(),
        connected?.parts.publicLane?.conversations.stop(),
      ]);
    },
    status: () => statusOf(health.status(), connected?.parts),
    receiveWebhook: async (request) =>
      config.webhookSecret
        ? webhookApp(config.webhookSecret).fetch(request)
        : new Response("This channel has no webhookSecret.", { status: 404 }),
  };
}

function statusOf(health: ChannelHealth, parts: GitHubChannelParts | undefined): ChannelHealth {
  if (parts === undefined) return health;
  const limitedUntilMs = parts.api.limitedUntilMs();
  return {
    ...health,
    ...(limitedUntilMs !== undefined && { limitedUntil: isoTime(limitedUntilMs) }),
    problems: [...new Set([...health.problems, ...(parts.publicLane?.problems() ?? [])])],
    quotas: parts.api
      .quotas()
      .map(({ resetAtMs, ...quota }) => ({ ...quota, resetAt: isoTime(resetAtMs) })),
  };
}
