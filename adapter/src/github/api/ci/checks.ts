import type { Checks, Subject } from "../../observation.ts";
import type { Outcome } from "../answer.ts";
import type { Http } from "../http.ts";
import { readActionsRuns } from "./actions-runs.ts";
import { readCheckRuns } from "./check-runs.ts";
import type { Side } from "./commit-query.ts";

/** A passing fault is worth a poll's delay for a fuller alert. A lasting one must not silence it. */
const FAILED_READS_BEFORE_FALLBACK = 3;

export type ReadChecks = (subject: Subject, side: Side) => Promise<Outcome<Checks>>;

/** Reads check runs where it can, and else what is left. A rate limit never leads to the second. */
export function createChecksReader(http: Http): ReadChecks {
  const failedReads = new Map<string, number>();

  return async (subject, side) => {
    const checks = await readCheckRuns(http, subject.nodeId, side);
    const key = `${subject.nodeId} ${side}`;
    if (!checks.ok && checks.cause === "failed") {
      const count = (failedReads.get(key) ?? 0) + 1;
      failedReads.set(key, count);
      return count < FAILED_READS_BEFORE_FALLBACK ? checks : readActionsRuns(http, subject, side);
    }
    failedReads.delete(key);
    const forbidden = !checks.ok && checks.cause === "forbidden";
    return forbidden ? readActionsRuns(http, subject, side) : checks;
  };
}
