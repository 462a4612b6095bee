import { type Clock, DAY_MS, HOUR_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { createAllowance } from "../../../pulls/forge/allowance.ts";
import { isOutOfReach } from "../../../pulls/forge/answer.ts";
import { NOTHING, type Probe } from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { runsPath } from "./actions-runs.ts";

/** No job runs for longer. */
const ACTIVE_MS = 6 * HOUR_MS;
/** Together well under the 100 at once, and the 900 a minute, that GitHub allows for one route. */
const ACTIVE_AT_ONCE = 60;
const ACTIVE_EVERY_MS = SECOND_MS / 4;
const OVERDUE_AT_ONCE = 30;
const OVERDUE_EVERY_MS = SECOND_MS;
/** With many, a round of turns takes this long for each, so that the last gets one too. */
const TURN_MS = 10 * SECOND_MS;

const allPassedShape = z.object({
  workflow_runs: z
    .array(z.object({ conclusion: z.literal("success"), run_attempt: z.literal(1) }))
    .max(99),
});

interface Entry {
  probedAtMs: number;
  askedAtMs: number;
  etag?: string | undefined;
  fingerprint: string;
}

interface Runs {
  fingerprint: string;
  /** The request failed for a cause that passes, so the fingerprint is the last one's. */
  isUnread?: boolean;
}

/**
 * For a token that may not read suites: a fingerprint of the head's workflow runs. An unchanged list
 * costs no quota. A pull request that has lain still for hours, or finds no turn, is asked hourly.
 * Runs that have all passed at the first attempt say no more than the rollup, and lead to no read.
 */
export function createRunsWatch(http: Http, clock: Clock): (probe: Probe) => Promise<Runs> {
  const active = createAllowance(clock, ACTIVE_AT_ONCE, ACTIVE_EVERY_MS);
  const overdue = createAllowance(clock, OVERDUE_AT_ONCE, OVERDUE_EVERY_MS);
  /** Those that were probed longest ago come first. */
  const entries = new Map<string, Entry>();
  const since = (timeMs: number): number => Math.abs(clock.now() - timeMs);

  function entryOf(nodeId: string): Entry {
    const entry = entries.get(nodeId) ?? { probedAtMs: 0, askedAtMs: 0, fingerprint: NOTHING };
    entries.delete(nodeId);
    for (const [id, { probedAtMs }] of entries) {
      if (since(probedAtMs) <= 2 * DAY_MS) break;
      entries.delete(id);
    }
    entry.probedAtMs = clock.now();
    entries.set(nodeId, entry);
    return entry;
  }

  return async ({ subject: { nodeId, repository }, head, updatedAtMs = 0 }) => {
    const entry = entryOf(nodeId);
    const isActive = http.timeAt(clock.now()) - updatedAtMs <= ACTIVE_MS;
    const isOverdue = since(entry.askedAtMs) >= Math.max(HOUR_MS, entries.size * TURN_MS);
    const turn =
      (isActive && active.has("") && active) || (isOverdue && overdue.has("") && overdue);
    if (!turn) return { fingerprint: entry.fingerprint };

    turn.spend("");
    entry.askedAtMs = clock.now();
    const headers = entry.etag === undefined ? undefined : { "if-none-match": entry.etag };
    const reply = await http.rest(runsPath(repository, head), { headers });
    if (reply.ok && reply.value.status === 200) {
      entry.etag = reply.value.headers.get("etag") ?? undefined;
      const allPassed = allPassedShape.safeParse(reply.value.body).success;
      entry.fingerprint = allPassed ? NOTHING : (entry.etag ?? `at ${entry.askedAtMs}`);
    }
    return { fingerprint: entry.fingerprint, isUnread: !reply.ok && !isOutOfReach(reply) };
  };
}
