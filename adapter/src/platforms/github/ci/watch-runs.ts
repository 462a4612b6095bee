import { type Clock, HOUR_MS, SECOND_MS } from "@homeward/base";
import { createAllowance } from "../../../pulls/forge/allowance.ts";
import type { Probe } from "../../../pulls/forge/observation.ts";
import type { Http } from "../api/http.ts";
import { runsPath } from "./actions-runs.ts";

/** No job runs for longer. */
const ACTIVE_MS = 6 * HOUR_MS;
/** Well under the 900 requests a minute that GitHub allows for one route. */
const REQUESTS_AT_ONCE = 60;
const REQUEST_EVERY_MS = SECOND_MS;

/**
 * For a token that may not read suites: a fingerprint of the head's workflow runs. An unchanged list
 * costs no quota. A pull request that has lain still for hours, or finds no turn, is read hourly.
 */
export function createRunsWatch(http: Http, clock: Clock): (probe: Probe) => Promise<string> {
  const allowance = createAllowance(clock, REQUESTS_AT_ONCE, REQUEST_EVERY_MS);
  const etags = new Map<string, string>();

  return async ({ subject: { nodeId, repository }, head, updatedAtMs = 0 }) => {
    if (http.timeAt(clock.now()) - updatedAtMs > ACTIVE_MS) etags.delete(nodeId);
    else if (allowance.has("")) {
      allowance.spend("");
      const known = etags.get(nodeId);
      const headers = known === undefined ? undefined : { "if-none-match": known };
      const reply = await http.rest(runsPath(repository, head), { headers });
      const etag = reply.ok && reply.value.status === 200 && reply.value.headers.get("etag");
      if (etag) etags.set(nodeId, etag);
    }
    return `${etags.get(nodeId)} in hour ${Math.floor(clock.now() / HOUR_MS)}`;
  };
}
