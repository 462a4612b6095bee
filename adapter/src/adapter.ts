import { type Connection, migrate } from "@homeward/base";
import type { Hono } from "hono";
import { abortable } from "./abortable.ts";
import type { Channel, ChannelContext } from "./channel-context.ts";
import { createModuleChannel } from "./chat/module-channel.ts";
import type { ChannelConfig } from "./config.ts";
import { createGitHubChannel, type GitHubChannel, type ReadGhToken } from "./github/channel.ts";
import { MIGRATIONS } from "./migrations.ts";
import { createChannelRoutes } from "./routes/channel-routes.ts";
import type { RunningChannel } from "./routes/desk.ts";

/** Requests in flight get this long. One that is cut off is recovered as after a crash. */
const STOP_GRACE_MS = 2000;

export interface AdapterOptions extends Omit<ChannelContext, "name" | "database"> {
  channels: Record<string, ChannelConfig>;
  connection: Connection;
  readGhToken?: ReadGhToken;
  /** Imports a third party's channel, as the config file names it. */
  loadModule?: (specifier: string) => Promise<unknown>;
}

export interface Adapter {
  routes: Hono;
  /** Starts every channel's timers and listeners. */
  start(): Promise<void>;
  /** One full pass of every channel. It needs no `start`, and never sleeps. */
  poll(): Promise<void>;
  /** What the channel's webhook listener does, with no port. */
  receiveWebhook(channel: string, request: Request): Promise<Response>;
  stop(): Promise<void>;
}

export async function createAdapter(options: AdapterOptions): Promise<Adapter> {
  const { daemons, clock, newId, log } = options;
  const database = migrate(options.connection, MIGRATIONS);
  const stopping = new AbortController();
  const fetch = abortable(options.fetch, stopping.signal);

  const channels: RunningChannel[] = [];
  for (const [name, config] of Object.entries(options.channels)) {
    const context = { name, daemons, database, clock, newId, fetch, log };
    channels.push({
      type: config.type,
      context,
      channel: await createChannel(config, context, options),
    });
  }
  const github = channels.map(({ channel }) => channel).filter(isGitHub);

  return {
    routes: createChannelRoutes({ database, clock, log, channels, github }),
    async start(): Promise<void> {
      for (const { channel } of channels) await channel.start();
    },
    async poll(): Promise<void> {
      for (const { channel } of channels) await channel.poll();
    },
    async receiveWebhook(name: string, request: Request): Promise<Response> {
      const channel = github.find(({ view }) => view.context.name === name);
      if (channel === undefined) throw new Error(`No GitHub channel is named ${name}.`);
      return channel.receiveWebhook(request);
    },
    async stop(): Promise<void> {
      const cancel = clock.after(STOP_GRACE_MS, () =>
        stopping.abort(new Error("Homeward is stopping")),
      );
      await Promise.allSettled(channels.map(({ channel }) => channel.stop()));
      cancel();
    },
  };
}

/** A platform's library is loaded only if its channel is configured. */
async function createChannel(
  config: ChannelConfig,
  context: ChannelContext,
  { readGhToken, loadModule = (specifier) => import(specifier) }: AdapterOptions,
): Promise<Channel> {
  switch (config.type) {
    case "github":
      return createGitHubChannel(config, context, readGhToken);
    case "telegram":
      return (await import("./telegram/channel.ts")).createTelegramChannel(config, context);
    case "gitlab":
      return (await import("./gitlab/channel.ts")).createGitLabChannel(config, context);
    case "module":
      return createModuleChannel(config, context, loadModule);
  }
}

function isGitHub(channel: Channel): channel is GitHubChannel {
  return "view" in channel;
}
