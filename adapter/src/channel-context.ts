import type { Clock, Database, Log } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";

export interface DaemonAddress {
  baseUrl: string;
  token: string;
  /** Marks our prompts as relayed. Without it the daemon takes them for the user's own. */
  relayCredential?: string | undefined;
}

/** Everything that a channel may touch. A simulation passes its own of each. */
export interface ChannelContext {
  /** The channel's name in the config file, which keeps its stored state apart from others'. */
  name: string;
  /** The first hosts the channel's own sessions. */
  daemons: readonly DaemonAddress[];
  database: Database;
  clock: Clock;
  newId: () => string;
  fetch: typeof fetch;
  log: Log;
}

export type ChannelHealth = Pick<Schemas["ChannelStatus"], "problems"> &
  Partial<Omit<Schemas["ChannelStatus"], "name" | "type" | "waitingSenders">>;

export interface Channel {
  /** Starts the timers and listeners. It does not wait for the platform. */
  start(): Promise<void>;
  /** One full pass. It never sleeps, and reports a fault through `status` instead of throwing. */
  poll(): Promise<void>;
  /** Stops the timers and listeners, and waits for the work in hand. */
  stop(): Promise<void>;
  status(): ChannelHealth;
  /** A person allowed a sender, resumed a pull request or replayed an event. */
  nudge?(): void;
}
