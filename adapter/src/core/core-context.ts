import type { Clock, Database, Log } from "@homeward/base";
import type { ClientOptions } from "@homeward/sdk";

/** What the core takes from the world outside. A simulation passes its own. */
export interface CoreContext {
  database: Database;
  clock: Clock;
  newId(): string;
  log: Log;
  fetch: NonNullable<ClientOptions["fetch"]>;
  /** The first hosts the channel's own sessions. */
  daemons: readonly { baseUrl: string; token?: string | undefined }[];
}
