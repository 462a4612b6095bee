import type { Hono } from "hono";
import { createAutomation } from "./automation/automation.ts";
import { createCore } from "./core.ts";
import { createGuardedApp } from "./http/guarded-app.ts";
import { routes } from "./http/routes.ts";
import { logFailure } from "./log-failure.ts";
import type { DaemonOptions } from "./options.ts";
import { endLive, goLive } from "./sessions/live-session.ts";
import { startRetention } from "./store/retention.ts";
import { storeLastEnd } from "./turns/queue-step.ts";
import { advanceQueue } from "./turns/turn-queue.ts";

export interface Daemon {
  /** The HTTP API. Routes that the caller adds to it are behind the same access checks. */
  readonly app: Hono;
  /** Picks up where the last process left off. Call it before serving. */
  start(): Promise<void>;
  /** Ends every stream and agent. Pending turns stay stored, and run after the next start. */
  stop(): Promise<void>;
}

export function createDaemon(options: DaemonOptions): Daemon {
  const core = createCore(options);
  core.automation = options.machine && createAutomation(core, options.machine);
  core.hooks = core.automation?.hooks ?? core.hooks;
  let stopRetention: (() => void) | undefined;

  const app = createGuardedApp(options);
  // The contract's routes are built once for all daemons, and get this one's state with each request.
  app.notFound((c) => routes.fetch(c.req.raw, core));

  async function start(): Promise<void> {
    core.pool.endLeftovers();
    await core.workspaces.check();
    await core.hooks.start();
    for (const sessionId of core.turns.sessionsWithPending()) {
      advanceQueue(core, goLive(core, sessionId));
    }
    stopRetention = startRetention(core);
  }

  async function stop(): Promise<void> {
    core.stopping = true;
    stopRetention?.();
    core.readers.endAll();
    for (const live of core.live.values()) {
      logFailure(core.log, "The end of a turn could not be stored", () => storeLastEnd(core, live));
      endLive(core, live);
    }
    core.writeBehind.stop();
    const closings = [...core.consulted].map((agent) => agent.close());
    await Promise.all([core.pool.stop(), core.hooks.stop(), ...closings]);
  }

  return { app, start, stop };
}
