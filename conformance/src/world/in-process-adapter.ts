import { type AdapterOptions, channelsSchema, createAdapter } from "@homeward/adapter";
import type { Clock, Log } from "@homeward/base";
import type { DaemonHost } from "./daemon-host.ts";
import { type Disk, takeDisk } from "./disk.ts";
import { Killed, type Life, startProcess } from "./life.ts";
import { networkError, type Send } from "./network.ts";

type Adapter = Awaited<ReturnType<typeof createAdapter>>;

export interface InProcessAdapter {
  disk: Disk;
  /** Reaches the `/channels` routes. */
  send: Send;
  isUp(): boolean;
  /** As by SIGKILL. */
  kill(): void;
  /** Does nothing if it is up. It starts no timers: a world polls. */
  start(): Promise<void>;
  /** Calls the adapter. Resolves to nothing if the adapter is down, or dies meanwhile. */
  call<Result>(work: (adapter: Adapter) => Promise<Result>): Promise<Result | undefined>;
}

export interface AdapterSetUp {
  /** The config file's `channels`. It is read at each start. */
  channels(): unknown;
  daemons: readonly DaemonHost[];
  clock: Clock;
  newId: () => string;
  log: Log;
  notify?: AdapterOptions["notify"];
  limitForge?: AdapterOptions["limitForge"];
  send: Send;
}

/** The real adapter and SDK, with no disk or socket. */
export function createInProcessAdapter(setUp: AdapterSetUp): InProcessAdapter {
  const { clock, newId, log, daemons } = setUp;
  const disk = takeDisk("adapter");
  let running: { life: Life; adapter: Adapter } | undefined;
  const isUp = (): boolean => running !== undefined && !running.life.isOver();

  async function boot(life: Life): Promise<void> {
    const adapter = await createAdapter({
      channels: channelsSchema.parse(setUp.channels()),
      daemons: daemons.map(({ baseUrl, token, relayCredential }) => ({
        baseUrl,
        token,
        relayCredential,
      })),
      connection: life.connection,
      clock: life.clock,
      newId,
      log,
      notify: setUp.notify,
      limitForge: setUp.limitForge,
      fetch: (input, init) =>
        life.during(() => setUp.send(input instanceof Request ? input : new Request(input, init))),
    });
    running = { life, adapter };
  }

  async function call<Result>(
    work: (adapter: Adapter) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (running === undefined) return undefined;
    const { life, adapter } = running;
    return life
      .during(() => work(adapter))
      .catch((error) => (error instanceof Killed ? undefined : Promise.reject(error)));
  }

  return {
    disk,
    isUp,
    call,
    kill: () => running?.life.end(),
    start: async () => (isUp() ? undefined : startProcess(clock, disk, boot)),
    async send(request: Request): Promise<Response> {
      const response = await call(async ({ routes }) => routes.fetch(request));
      return response ?? Promise.reject(networkError("ECONNRESET"));
    },
  };
}
