import { type Clock, type Log, MINUTE_MS, parsePrUrl } from "@homeward/base";
import type { Workspaces } from "../checkout/workspaces.ts";
import { RESERVED_QUOTA_SHARE } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import { createRateLimits } from "../machine/forges/rate-limit.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses, type StatusLookup } from "../machine/pr-statuses.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import type { Store } from "../store/store.ts";

/** The first round keeps clear of the daemon's start. */
const FIRST_DELAY_MS = MINUTE_MS;
const INTERVAL_MS = 5 * MINUTE_MS;
/** gh prints no headers, so a limit is known by its words, and its end is not known. */
const RATE_LIMITED = /rate limit|abuse detection|HTTP 429/i;

interface StateRefresh {
  start(): void;
  stop(): void;
}

interface StateRefreshOptions {
  store: Store;
  workspaces: Workspaces;
  machine: Machine;
  /** Whether a channel is waiting out a rate limit of this host, or leaving its reserve alone. */
  isRateLimited: ((host: string) => boolean) | undefined;
  clock: Clock;
  log: Log;
  stopping: AbortSignal;
}

/** Keeps the state and linked issues of bound PRs current. It never finds new ones. */
export function createStateRefresh(options: StateRefreshOptions): StateRefresh {
  const { store, workspaces, machine, isRateLimited, clock, log, stopping } = options;
  let cancel: (() => void) | undefined;
  /** Archived sessions that have had their last round. After a restart each gets one more. */
  let finished = new Set<string>();
  const lastProblems = new Map<string, string | undefined>();
  const limits = createRateLimits(() => clock.now());

  function schedule(delayMs: number): void {
    cancel = clock.after(delayMs, async () => {
      await logFailure(log, "Pull requests' states could not be refreshed", refreshAll);
      if (!stopping.aborted) schedule(INTERVAL_MS);
    });
  }

  async function refreshAll(): Promise<void> {
    const all = store.catalog.entries();
    const archived = all.flatMap(({ session }) => (session.archived ? session.id : []));
    finished = finished.intersection(new Set(archived));
    const due = all.filter(({ session }) => !finished.has(session.id));
    for (const [cwd, entries] of Map.groupBy(due, ({ session }) => session.workspaceCwd)) {
      const workspace = workspaces.find(cwd);
      if (!workspace?.trusted || workspace.unreadable !== undefined) continue;
      const unanswered = await refresh(cwd, entries);
      // A session is often archived just after its merge, so it gets one last round.
      for (const { session, bindings } of entries)
        if (session.archived && !bindings.some(({ url }) => unanswered.has(url)))
          finished.add(session.id);
    }
  }

  /** Returns the links that a limit or a failure left for another round. */
  async function refresh(cwd: string, entries: readonly CatalogEntry[]): Promise<Set<string>> {
    const unanswered = new Set<string>();
    const unmerged = entries
      .flatMap(({ bindings }) => bindings)
      .filter(({ url, state }) => state !== "merged" && parsePrUrl(url) !== undefined);
    // A closed PR can be reopened, so it rides along, but it is not worth a call of its own.
    if (unmerged.every(({ state }) => state === "closed")) return unanswered;
    const urls = new Set(unmerged.map(({ url }) => url));
    let problem: string | undefined;
    for (const [host, ofHost] of Map.groupBy(urls, (url) => parsePrUrl(url)?.host ?? "")) {
      const statuses = await askHost(cwd, host, ofHost);
      if (stopping.aborted) return urls;
      storeStatuses(store, ofHost, statuses);
      problem ??= statuses.problem;
      if (statuses.problem === undefined && mayAsk(host)) continue;
      for (const url of ofHost)
        if (!statuses.statusOf(url) && !statuses.isMissing(url)) unanswered.add(url);
    }
    if (problem !== undefined && problem !== lastProblems.get(cwd)) {
      const fields = { workspace: cwd, cause: problem };
      log.warn(fields, "Pull requests keep their last known state, as their forge gave no answer");
    }
    lastProblems.set(cwd, problem);
    return unanswered;
  }

  async function askHost(cwd: string, host: string, urls: string[]): Promise<StatusLookup> {
    const statuses = await lookUpStatuses(machine, { cwd }, urls, {
      mayAsk: () => mayAsk(host),
      noteQuota({ limit, remaining, resetAt }) {
        if (remaining < limit * RESERVED_QUOTA_SHARE) limits.wait(host, resetAt);
      },
    });
    if (RATE_LIMITED.test(statuses.problem ?? "")) limits.wait(host);
    return statuses;
  }

  function mayAsk(host: string): boolean {
    return !limits.isWaiting(host) && !stopping.aborted && !isRateLimited?.(host);
  }

  return { start: () => schedule(FIRST_DELAY_MS), stop: () => cancel?.() };
}

/** An invented link gives way to the review's own, or goes if there is no such review. */
export function storeStatuses(
  store: Store,
  urls: readonly string[],
  { statusOf, isInvented }: StatusLookup,
): void {
  store.transaction(() => {
    for (const url of urls) {
      const status = statusOf(url);
      if (isInvented(url)) store.bindings.relink(url, status?.url);
      if (status !== undefined) store.bindings.setState(url, status.state, status.issues);
    }
  });
}
