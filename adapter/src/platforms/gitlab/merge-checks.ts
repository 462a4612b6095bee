import { type Clock, MINUTE_MS } from "@homeward/base";
import { z } from "zod";
import type { Subject } from "../../pulls/forge/observation.ts";
import { type Client, projectRoute } from "./client.ts";
import { idsOf, mergeRequestRoute } from "./subjects.ts";

const IIDS_AT_ONCE = 100;
const QUICK_TRIES = 3;
/** For a check that will not start, or never ends. */
const SLOW_TRY_MS = 10 * MINUTE_MS;
/** Each takes a request of its own. The others have their turn at the next poll. */
const MAX_SINGLE_TRIES = 20;

type StartMergeChecks = (seen: { subject: Subject; isDue: boolean }[]) => Promise<void>;

/**
 * After a push to either branch, GitLab looks for conflicts only when someone asks through REST. A
 * later probe reads the result. A list starts many checks at once, but does nothing for a user who
 * may not update merge requests, so one that is still unchecked is then asked for by itself.
 */
export function createMergeChecks(client: Client, clock: Clock): StartMergeChecks {
  const tried = new Map<string, { times: number; atMs: number }>();

  function mayTryAgain({ nodeId }: Subject): boolean {
    const last = tried.get(nodeId);
    if (last === undefined) return false;
    return last.times < QUICK_TRIES || Math.abs(clock.now() - last.atMs) >= SLOW_TRY_MS;
  }

  return async (seen) => {
    for (const { subject, isDue } of seen) if (!isDue) tried.delete(subject.nodeId);
    const due = seen.filter(({ isDue }) => isDue).map(({ subject }) => subject);
    const fresh = due.filter(({ nodeId }) => !tried.has(nodeId));
    const again = due.filter(mayTryAgain).slice(0, MAX_SINGLE_TRIES);
    for (const { nodeId } of [...fresh, ...again]) {
      tried.set(nodeId, { times: (tried.get(nodeId)?.times ?? 0) + 1, atMs: clock.now() });
    }

    for (const [projectId, all] of Map.groupBy(fresh, (subject) => idsOf(subject).projectId)) {
      const list = `${projectRoute(projectId)}/merge_requests?with_merge_status_recheck=true`;
      for (let start = 0; start < all.length; start += IIDS_AT_ONCE) {
        const iids = all
          .slice(start, start + IIDS_AT_ONCE)
          .map(({ number }) => `&iids[]=${number}`);
        await client.get(`${list}&per_page=${IIDS_AT_ONCE}${iids.join("")}`, z.unknown());
      }
    }
    for (const subject of again) await client.get(mergeRequestRoute(subject), z.unknown());
  };
}
