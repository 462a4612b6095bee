import { type Connection, migrate } from "@homeward/base";
import type { Hono } from "hono";
import { type AttentionOptions, createAttention } from "./attention/attention.ts";
import type { RunningChannel } from "./attention/of-channels.ts";
import type { Channel, ChannelContext } from "./channels/channel.ts";
import { guardFetch } from "./channels/network.ts";
import { createWaits } from "./channels/waits.ts";
import { connectDaemons } from "./delivery/daemons.ts";
import { MIGRATIONS } from "./migrations.ts";
import { type ChannelConfig, createChannel, type Loaders } from "./platforms/platforms.ts";
import type { PullChannel } from "./pulls/channel.ts";
import { createChannelRoutes } from "./routes/routes.ts";

/** Requests in flight get this long. One that is cut off is recovered as after a crash. */
const STOP_GRACE_MS = 2000;

export interface AdapterOptions
  extends Omit<ChannelContext, "name" | "database" | "waits">,
    Loaders,
    AttentionOptions {
  channels: Record<string, ChannelConfig>;
  connection: Connection;
}

export interface Adapter {
  routes: Hono;
  /** Starts every channel's timers and listeners. */
  start(): Promise<void>;
  /** One full pass of every channel. It needs no `start`, and never sleeps. */
  poll(): Promise<void>;
  /** What the channel's webhook listener does, with no port. */
  receiveWebhook(channel: string, request: Request): Promise<Response>;
  /** Whether a rate limit, or the reserve, holds a channel's requests to this forge's host. */
  isRateLimited(host: string): boolean;
  stop(): Promise<void>;
}

export async function createAdapter(options: AdapterOptions): Promise<Adapter> {
  const { daemons, clock, newId, log } = options;
  const database = migrate(options.connection, MIGRATIONS);
  const stopping = new AbortController();
  const fetch = guardFetch(options.fetch, stopping.signal);

  const channels: RunningChannel[] = [];
  for (const [name, config] of Object.entries(options.channels)) {
    const waits = createWaits(name, database, clock);
    const context = { name, daemons, database, clock, newId, fetch, waits, log };
    channels.push({
      type: config.type,
      context,
      channel: await createChannel(config, context, options),
    });
  }
  const forges = channels.map(({ channel }) => channel).filter(watchesPulls);
  const waits = createWaits("", database, clock);
  const running = {
    ...{ database, clock, log, channels, forges },
    daemons: connectDaemons({ daemons, fetch, clock, waits }, "typed"),
  };
  const attention = createAttention(running, options);

  return {
    routes: createChannelRoutes({ ...running, attention }),
    async start(): Promise<void> {
      for (const { channel } of channels) await channel.start();
      attention.start();
    },
    async poll(): Promise<void> {
      for (const { channel } of channels) await channel.poll();
      if (!(await attention.tell())) return;
      for (const { channel } of channels) if (channel.tell) await channel.poll();
    },
    async receiveWebhook(name: string, request: Request): Promise<Response> {
      const channel = forges.find(({ view }) => view.name === name);
      if (channel === undefined) throw new Error(`No forge's channel is named ${name}.`);
      return channel.receiveWebhook(request);
    },
    isRateLimited: (host) =>
      forges.some((each) => each.view.host === host && each.status().limitedUntil !== undefined),
    async stop(): Promise<void> {
      const cancel = clock.after(STOP_GRACE_MS, () =>
        stopping.abort(new Error("Homeward is stopping")),
      );
      await Promise.allSettled([
        attention.stop(),
        ...channels.map(({ channel }) => channel.stop()),
      ]);
      cancel();
    },
  };
}

function watchesPulls(channel: Channel): channel is PullChannel {
  return "view" in channel;
}
