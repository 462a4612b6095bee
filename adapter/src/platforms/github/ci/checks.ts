import type { Answer } from "../../../pulls/forge/answer.ts";
import type { Checks, Subject } from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { readActionsRuns, readRollup } from "./actions-runs.ts";
import { readCheckRuns } from "./check-runs.ts";
import type { Side } from "./commit-query.ts";

/** A passing fault is worth some delay for an exact alert. A lasting one must not silence it. */
const FAILED_READS_BEFORE_FALLBACK = 5;

export type ReadChecks = (subject: Subject, side: Side) => Promise<Answer<Checks>>;

/** Reads check runs where it can, and else what is left. A rate limit never leads to a fallback. */
export function createChecksReader(http: Http): ReadChecks {
  const failedReads = new Map<string, number>();

  async function readInFull(subject: Subject, side: Side): Promise<Answer<Checks>> {
    const checks = await readCheckRuns(http, subject.nodeId, side);
    const forbidden = !checks.ok && checks.cause === "forbidden";
    return forbidden ? readActionsRuns(http, subject, side) : checks;
  }

  return async (subject, side) => {
    const checks = await readInFull(subject, side);
    if (side !== "head") return checks;
    if (checks.ok || checks.cause !== "failed") {
      failedReads.delete(subject.nodeId);
      return checks;
    }
    const count = (failedReads.get(subject.nodeId) ?? 0) + 1;
    failedReads.set(subject.nodeId, count);
    return count < FAILED_READS_BEFORE_FALLBACK ? checks : readRollup(http, subject);
  };
}
