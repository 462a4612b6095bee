import { type Clock, type Log, MINUTE_MS, parsePrUrl } from "@homeward/base";
import type { Workspaces } from "../checkout/workspaces.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { logFailure } from "../promises.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import type { Store } from "../store/store.ts";

/** The first round keeps clear of the daemon's start. */
const FIRST_DELAY_MS = MINUTE_MS;
const INTERVAL_MS = 5 * MINUTE_MS;

interface StateRefresh {
  start(): void;
  stop(): void;
}

interface StateRefreshOptions {
  store: Store;
  workspaces: Workspaces;
  machine: Machine;
  clock: Clock;
  log: Log;
  stopping: AbortSignal;
}

/** Keeps the state and linked issues of bound PRs current. It never finds new ones. */
export function createStateRefresh(options: StateRefreshOptions): StateRefresh {
  const { store, workspaces, machine, clock, log, stopping } = options;
  let cancel: (() => void) | undefined;
  const lastProblems = new Map<string, string | undefined>();

  function schedule(delayMs: number): void {
    cancel = clock.after(delayMs, async () => {
      await logFailure(log, "Pull requests' states could not be refreshed", refreshAll);
      if (!stopping.aborted) schedule(INTERVAL_MS);
    });
  }

  async function refreshAll(): Promise<void> {
    const active = store.catalog.entries().filter(({ session }) => !session.archived);
    for (const [cwd, entries] of Map.groupBy(active, ({ session }) => session.workspaceCwd)) {
      const workspace = workspaces.find(cwd);
      if (workspace?.trusted && workspace.unreadable === undefined) await refresh(cwd, entries);
    }
  }

  async function refresh(cwd: string, entries: readonly CatalogEntry[]): Promise<void> {
    const unmerged = entries
      .flatMap(({ bindings }) => bindings)
      .filter(({ url, state }) => state !== "merged" && parsePrUrl(url) !== undefined);
    // A closed PR can be reopened, so it rides along, but it is not worth a call of its own.
    if (unmerged.every(({ state }) => state === "closed")) return;
    const urls = unmerged.map(({ url }) => url);
    const { statusOf, problem } = await lookUpStatuses(machine, { cwd }, urls);
    if (stopping.aborted) return;
    if (problem !== undefined && problem !== lastProblems.get(cwd)) {
      const fields = { workspace: cwd, cause: problem };
      log.warn(fields, "Pull requests keep their last known state, as their forge gave no answer");
    }
    lastProblems.set(cwd, problem);
    store.transaction(() => {
      for (const { url } of unmerged) {
        const status = statusOf(url);
        if (status !== undefined) store.bindings.setState(url, status.state, status.issues);
      }
    });
  }

  return { start: () => schedule(FIRST_DELAY_MS), stop: () => cancel?.() };
}
