import { type Clock, type Connection, migrate, storageNeed } from "@homeward/base";
import type { Hono } from "hono";
import pLimit from "p-limit";
import type { AgentListener, AgentTransport } from "./agents/agent.ts";
import { createAgentPool } from "./agents/pool.ts";
import { createProcessStore } from "./agents/process-store.ts";
import { createAgentRoster } from "./agents/roster.ts";
import { createAutoBinder } from "./bindings/auto-binder.ts";
import { createBackfill } from "./bindings/backfill.ts";
import { createLookupStore } from "./bindings/lookup-store.ts";
import { createPendingLookups } from "./bindings/pending-lookups.ts";
import { createImportStore } from "./bindings/sidecars/import-store.ts";
import { createSidecars, type Unread } from "./bindings/sidecars/sidecars.ts";
import { createStateRefresh } from "./bindings/state-refresh.ts";
import { createCheckoutGuard } from "./checkout/guard.ts";
import { findMovedWorktrees } from "./checkout/moved-home.ts";
import { createSpentStore } from "./checkout/spent-store.ts";
import { createUseStore } from "./checkout/use-store.ts";
import { createWorkspaceStore } from "./checkout/workspace-store.ts";
import { createWorkspaces, type WorkspaceOptions } from "./checkout/workspaces.ts";
import { createWorktreeRemoval, type WorktreeRemoval } from "./checkout/worktree-removal.ts";
import { createWorktrees } from "./checkout/worktrees.ts";
import { type AccessOptions, createGuardedApp } from "./http/access.ts";
import type { Services } from "./http/api.ts";
import { routes } from "./http/routes.ts";
import {
  DEFAULT_MAX_LIVE_SESSIONS,
  DEFAULT_MAX_PENDING_TURNS,
  DEFAULT_MAX_WAITING_SESSIONS,
} from "./limits.ts";
import { logFailure } from "./log-failure.ts";
import type { Directories } from "./machine/files.ts";
import type { Machine } from "./machine/machine.ts";
import { createAdoption } from "./sessions/adopt.ts";
import { createSessionCloser } from "./sessions/close.ts";
import { beginAfresh } from "./sessions/fresh.ts";
import { createSessionList } from "./sessions/list.ts";
import { type Need, needOfWorktree, needsOfLookups, needsOfSession } from "./sessions/needs.ts";
import { createSessionOpener } from "./sessions/open.ts";
import { createSnapshots } from "./sessions/snapshot.ts";
import type { CatalogEntry } from "./store/catalog.ts";
import { MIGRATIONS } from "./store/migrations.ts";
import { startRetention } from "./store/retention.ts";
import { createStore } from "./store/store.ts";
import { createTerminals, type MissedReports } from "./terminals/terminals.ts";
import { createAdmissions } from "./turns/admission.ts";
import { createClients } from "./turns/clients.ts";
import { createHoldView } from "./turns/holds.ts";
import { listenTo } from "./turns/listener.ts";
import { createLiveSessions } from "./turns/live-sessions.ts";
import { createPermissionWaits } from "./turns/permission-waits.ts";
import { createPermissions } from "./turns/permissions.ts";
import { createTurnQueue } from "./turns/queue.ts";
import { storeLastEnd } from "./turns/record-turn.ts";
import { createTurnRunner } from "./turns/turn-runner.ts";
import { createWaker } from "./turns/waker.ts";
import { createWithdrawals } from "./turns/withdraw.ts";

export interface DaemonOptions extends AccessOptions {
  connection: Connection;
  clock: Clock;
  newId: () => string;
  agents: AgentTransport;
  directories: Directories;
  /** Git, gh and the disk. */
  machine: Machine;
  /** The second secret, with which a channel marks a prompt as relayed. */
  relayCredential: string;
  /** The first is the primary. More can be registered while the daemon runs. */
  workspaces: readonly WorkspaceOptions[];
  /** The agent of a session that names none. Default: the transport's first. */
  defaultAgent?: string | undefined;
  maxPendingTurns?: number | undefined;
  maxLiveSessions?: number | undefined;
  maxWaitingSessions?: number | undefined;
  /** Whether a channel's rate limits, or its reserve, now hold requests to this forge's host. */
  isRateLimited?: ((host: string) => boolean) | undefined;
  /** Where terminal sessions are not bound: absolute paths, `owner/name` or `owner/*`. */
  excludedRepositories?: readonly string[] | undefined;
  missedReports?: MissedReports | undefined;
  /** What the caller mounts on `app`, for `GET /capabilities` to name. */
  features?: readonly string[] | undefined;
  /**
   * Runs `work` once the requests that have already arrived are read, so that they share a commit.
   * Default: `setImmediate`. A simulation passes `queueMicrotask`.
   */
  defer?: ((work: () => void) => void) | undefined;
}

export interface Daemon {
  /** The HTTP API. Routes that the caller adds to it are behind the same access checks. */
  readonly app: Hono;
  /** Picks up where the last process left off. Call it before serving. */
  start(): Promise<void>;
  /** Ends every stream and agent. Pending turns stay stored, and run after the next start. */
  stop(): Promise<void>;
}

/** Builds each part from the parts before it. This is the only place that knows them all. */
export function createDaemon(options: DaemonOptions): Daemon {
  const { clock, newId, log, agents, directories, machine, defer = setImmediate } = options;
  const stopper = new AbortController();
  const stopping = stopper.signal;

  const database = migrate(options.connection, MIGRATIONS);
  const store = createStore(database, { clock, log, defer });
  const { sessions, holds, catalog } = store;

  const roster = createAgentRoster({ agents, defaultAgent: options.defaultAgent, clock, stopping });
  const maxAgents = options.maxLiveSessions ?? DEFAULT_MAX_LIVE_SESSIONS;
  const pool = createAgentPool({
    agents,
    store: createProcessStore(database),
    maxAgents,
    clock,
    log,
  });

  const workspaces = createWorkspaces(
    options.workspaces,
    createWorkspaceStore(database),
    directories,
    (session) => removal.restore(session),
    machine.env.HOME,
  );
  const enqueue = pLimit(1);
  const worktrees = createWorktrees({ workspaces, machine, directories, enqueue, log });
  const removal: WorktreeRemoval = createWorktreeRemoval({
    store,
    spent: createSpentStore(database),
    workspaces,
    worktrees,
    isLive: (id) => lives.has(id),
    enqueue,
    machine,
    clock,
    log,
    stopping,
  });
  const uses = createUseStore(database);
  const checkout = createCheckoutGuard({ store, uses, workspaces, pool, machine, clock, log });

  const lookups = createPendingLookups({
    store,
    stored: createLookupStore(database),
    workspaces,
    machine,
    clock,
    log,
  });
  const binder = createAutoBinder({ sessions, lookups, machine, clock, log });
  const refresh = createStateRefresh({
    store,
    workspaces,
    machine,
    isRateLimited: options.isRateLimited,
    clock,
    log,
    stopping,
  });
  const sidecars = createSidecars({
    store,
    imports: createImportStore(database),
    workspaces,
    files: machine.files,
    agent: roster.names.includes("qwen") ? "qwen" : (roster.defaultName ?? "qwen"),
    archive: (session) => closer.archive([session]),
    clock,
  });

  const lives = createLiveSessions({ catalog, pool, stopping });
  const maxWaiting = options.maxWaitingSessions ?? DEFAULT_MAX_WAITING_SESSIONS;
  const waits = createPermissionWaits({ lives, maxWaiting, log });
  const permissions = createPermissions({ store, lives, waits, newId });
  const listenerFor = (id: string): AgentListener =>
    listenTo(id, { store, lives, permissions, log });
  const waker = createWaker({
    agentEnded: (...ended) => runner.agentEnded(...ended),
    sessions,
    holds,
    terminals: store.terminals,
    catchUp: () => terminals.catchUp(),
    lives,
    pool,
    checkout,
    listenerFor,
    defer,
    log,
  });
  const runner = createTurnRunner({
    lives,
    store,
    pool,
    checkout,
    binder,
    files: machine.files,
    git: machine.git,
    clock,
    newId,
    log,
    stopping,
  });
  const terminals = createTerminals({
    store,
    workspaces,
    lookups,
    lives,
    pool,
    machine,
    directories,
    exclude: options.excludedRepositories ?? [],
    missedReports: options.missedReports,
    advance: (live) => queue.advance(live),
    clock,
    log,
  });
  const queue = createTurnQueue({
    store,
    lives,
    pool,
    workspaces,
    checkout,
    waker,
    runner,
    terminals,
    clock,
    log,
  });
  const clients = createClients({ lives, queue, clock, newId });
  const maxPendingTurns = options.maxPendingTurns ?? DEFAULT_MAX_PENDING_TURNS;
  const admissions = createAdmissions({
    store,
    lives,
    clients,
    queue,
    maxPendingTurns,
    clock,
    newId,
    defer,
    stopping,
  });

  const opener = createSessionOpener({
    sessions,
    roster,
    workspaces,
    worktrees,
    checkout,
    binder,
    pool,
    waker,
    terminals,
    lives,
    clients,
    remove: (session) => closer.remove([session]),
    newId,
    log,
  });
  const closer = createSessionCloser({ store, lives, pool, cleanUp, log });
  const { heldFor } = checkout;
  const terminalOf = terminals.viewOf;
  const holdView = createHoldView(holds, catalog, clock);

  async function cleanUp(entry: CatalogEntry): Promise<void> {
    const { session } = entry;
    checkout.forget(session.id);
    sidecars.dismiss(session);
    await removal.remove(entry);
  }

  async function catchUp(): Promise<Unread> {
    const unread = await sidecars.sync();
    await terminals.refresh();
    await checkout.refresh();
    return unread;
  }

  function needs(): Need[] {
    const fault = database.fault();
    return [
      ...(fault ? [storageNeed("daemon.db", fault)] : []),
      ...lives.values().flatMap((live) => needsOfSession(live, clock)),
      ...needsOfLookups(lookups, clock),
      ...removal.kept().map(needOfWorktree),
    ];
  }

  const services: Services = {
    needs,
    store,
    workspaces,
    roster,
    opener,
    closer,
    adoption: createAdoption({ store, roster, pool, workspaces, checkout, machine }),
    beginAfresh: (id) => beginAfresh({ store, workspaces, waker, lives, pool }, id),
    list: createSessionList({ store, lives, heldFor, terminalOf, holds: holdView, catchUp }),
    snapshots: createSnapshots({
      lives,
      catalog,
      workspaces,
      heldFor,
      terminalOf,
      holds: holdView,
      catchUp,
      log,
    }),
    admissions,
    withdrawals: createWithdrawals(store, lives, queue),
    lives,
    clients,
    permissions,
    backfill: createBackfill({ store, workspaces, sidecars, machine, log }),
    terminals,
    machine,
    features: options.features ?? [],
    relayCredential: options.relayCredential,
    clock,
    log,
    stopping,
  };
  const app = createGuardedApp(options);
  app.notFound((c) => routes.fetch(c.req.raw, services));
  let stopRetention: (() => void) | undefined;

  async function start(): Promise<void> {
    pool.endLeftovers();
    await workspaces.check();
    await findMovedWorktrees({ sessions, workspaces, machine, directories, log });
    checkout.recover();
    lookups.start();
    refresh.start();
    removal.start();
    // A restart is how an agent gets a new key from the environment.
    for (const hold of holds.list()) if (hold.cause === "login") holds.remove(hold);
    const unfinished = [...store.turns.sessionsWithPending(), ...sessions.withTurnEnded()];
    for (const sessionId of new Set(unfinished)) queue.advance(lives.open(sessionId));
    stopRetention = startRetention(store, database, clock, log);
  }

  async function stop(): Promise<void> {
    stopper.abort();
    stopRetention?.();
    refresh.stop();
    terminals.stop();
    store.readers.endAll();
    for (const live of lives.values()) {
      logFailure(log, "The end of a turn could not be stored", () => storeLastEnd(store, live));
      lives.end(live);
    }
    store.writeBehind.stop();
    await Promise.all([roster.stop(), pool.stop(), binder.stop()]);
  }

  return { app, start, stop };
}
