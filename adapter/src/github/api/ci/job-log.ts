import { type Clock, SECOND_MS } from "@homeward/base";
import { failure, success } from "../answer.ts";
import { withDeadline } from "../deadline.ts";
import type { Http } from "../http.ts";
import { excerptOfLog } from "./log-excerpt.ts";

const DOWNLOAD_TIMEOUT_MS = 60 * SECOND_MS;

export interface LogSource {
  http: Http;
  fetch: typeof fetch;
  clock: Clock;
}

/** GitHub redirects to a signed address on another host, which must not see the token. */
export async function readJobLog(
  { http, fetch, clock }: LogSource,
  path: string,
): Promise<string | undefined> {
  const redirect = await http.rest(path);
  const location = redirect.ok ? redirect.value.headers.get("location") : null;
  if (location === null) return undefined;

  const excerpt = await withDeadline(clock, DOWNLOAD_TIMEOUT_MS, async (signal) => {
    const { ok, body } = await fetch(location, { signal });
    if (ok && body) return success(await excerptOfLog(body.pipeThrough(new TextDecoderStream())));
    await body?.cancel();
    return failure("missing", "The log has expired.");
  });
  return excerpt.ok ? excerpt.value : undefined;
}
