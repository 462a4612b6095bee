import { AONE_HOST, type Clock, HOUR_MS, type Log, MINUTE_MS, parsePrUrl } from "@homeward/base";
import type { Workspaces } from "../checkout/workspaces.ts";
import { PRS_PER_STATUS_QUERY, RESERVED_QUOTA_SHARE } from "../limits.ts";
import { isInventedLink } from "../machine/forges/aone.ts";
import type { Quota } from "../machine/forges/forge.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses, type StatusLookup } from "../machine/pr-statuses.ts";
import { logFailure } from "../promises.ts";
import type { CatalogEntry } from "../store/catalog.ts";
import type { Store } from "../store/store.ts";

/** The first round keeps clear of the daemon's start. */
const FIRST_DELAY_MS = MINUTE_MS;
const INTERVAL_MS = 5 * MINUTE_MS;
/** gh prints no headers, so a refusal is waited out for as long as any limit lasts. */
const LONGEST_WAIT_MS = HOUR_MS;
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
  let archivedBefore = new Set<string>();
  const lastProblems = new Map<string, string | undefined>();
  const waitEnds = new Map<string, number>();

  function schedule(delayMs: number): void {
    cancel = clock.after(delayMs, async () => {
      await logFailure(log, "Pull requests' states could not be refreshed", refreshAll);
      if (!stopping.aborted) schedule(INTERVAL_MS);
    });
  }

  async function refreshAll(): Promise<void> {
    const all = store.catalog.entries();
    // A session is often archived just after its merge, so it gets one last round.
    const due = all.filter(({ session }) => !(session.archived && archivedBefore.has(session.id)));
    archivedBefore = new Set(all.flatMap(({ session }) => (session.archived ? session.id : [])));
    for (const [cwd, entries] of Map.groupBy(due, ({ session }) => session.workspaceCwd)) {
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
    const urls = new Set(unmerged.map(({ url }) => url));
    let problem: string | undefined;
    for (const [host, ofHost] of Map.groupBy(urls, (url) => parsePrUrl(url)?.host ?? "")) {
      const own = await refreshHost(cwd, host, ofHost);
      problem ??= own;
    }
    if (problem !== undefined && problem !== lastProblems.get(cwd)) {
      const fields = { workspace: cwd, cause: problem };
      log.warn(fields, "Pull requests keep their last known state, as their forge gave no answer");
    }
    lastProblems.set(cwd, problem);
  }

  /** The limits are looked at before each request. Returns why the host gave no answer, if so. */
  async function refreshHost(
    cwd: string,
    host: string,
    urls: string[],
  ): Promise<string | undefined> {
    const noteQuota = ({ limit, remaining, resetAt }: Quota): void => {
      if (remaining < limit * RESERVED_QUOTA_SHARE) wait(host, resetAt);
    };
    // Aone chooses for itself which of them a run has time for.
    const size = host === AONE_HOST ? urls.length : PRS_PER_STATUS_QUERY;
    for (let start = 0; start < urls.length && mayAsk(host); start += size) {
      const batch = urls.slice(start, start + size);
      const statuses = await lookUpStatuses(machine, { cwd }, batch, noteQuota);
      if (stopping.aborted) return undefined;
      storeStatuses(store, batch, statuses);
      if (statuses.problem === undefined) continue;
      if (RATE_LIMITED.test(statuses.problem)) wait(host, Number.POSITIVE_INFINITY);
      return statuses.problem;
    }
    return undefined;
  }

  function wait(host: string, until: number): void {
    waitEnds.set(host, Math.min(until, clock.now() + LONGEST_WAIT_MS));
  }

  function mayAsk(host: string): boolean {
    const leftMs = (waitEnds.get(host) ?? 0) - clock.now();
    // More than the longest wait means that our clock was set back.
    const isWaiting = leftMs > 0 && leftMs <= LONGEST_WAIT_MS;
    return !isWaiting && !stopping.aborted && !isRateLimited?.(host);
  }

  return { start: () => schedule(FIRST_DELAY_MS), stop: () => cancel?.() };
}

/** An invented link gives way to the review's own, or goes if there is no such review. */
export function storeStatuses(
  store: Store,
  urls: readonly string[],
  { statusOf, isMissing }: StatusLookup,
): void {
  store.transaction(() => {
    for (const url of urls) {
      const status = statusOf(url);
      if (isInventedLink(url) && (status || isMissing(url)))
        store.bindings.relink(url, status?.url);
      if (status !== undefined) store.bindings.setState(url, status.state, status.issues);
    }
  });
}
