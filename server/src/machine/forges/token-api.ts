import { describeError, parseJson, readUpTo, SECOND_MS } from "@homeward/base";
import type { z } from "zod";
import { MAX_OUTPUT_BYTES } from "../run-program.ts";
import { ForgeError } from "./forge.ts";
import { createRateLimits } from "./rate-limit.ts";

const TIMEOUT_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 3;

/** A channel's server and token. `url` is the front page, with no slash at its end. */
export interface ForgeAccount {
  url: string;
  token: string;
}

interface ApiRequest {
  /** Under `/api`. */
  path: string;
  authorization: string;
  json?: object;
}

export interface TokenApi extends ForgeAccount {
  /** The answer's text, or nothing for a 404. It sends nothing while a `Retry-After` lasts. */
  ask(request: ApiRequest): Promise<string | undefined>;
}

export function tokenApi(
  account: ForgeAccount,
  now: () => number,
  stop: AbortSignal | undefined,
): TokenApi {
  const { url } = account;
  const limits = createRateLimits(now);

  /** A renamed repository is a redirect, which is followed only within the server's API. */
  async function send({ path, authorization, json }: ApiRequest): Promise<string | undefined> {
    if (limits.isWaiting(url)) throw new Error("it has asked us to wait");
    const init: RequestInit = {
      headers: { authorization, ...(json && { "content-type": "application/json" }) },
      ...(json && { method: "POST", body: JSON.stringify(json) }),
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]),
    };
    for (let next = `${url}/api${path}`, redirects = 0; ; redirects++) {
      const { ok, status, headers, body } = await fetch(next, init);
      if (ok) {
        const bytes = await readUpTo(MAX_OUTPUT_BYTES, body);
        if (bytes === undefined) throw new Error("its answer is too large");
        return bytes.toString();
      }
      await body?.cancel();
      if (status === 404) return undefined;
      const askedMs = Number(headers.get("retry-after")) * SECOND_MS;
      if (askedMs > 0) limits.wait(url, now() + askedMs);
      const location = headers.get("location");
      next = location === null ? "" : new URL(location, next).href;
      if (!next.startsWith(`${url}/api/`) || redirects === MAX_REDIRECTS) {
        throw new Error(`it answered HTTP ${status}`);
      }
    }
  }

  const ask: TokenApi["ask"] = (request) =>
    send(request).catch((error: Error) => {
      const cause = describeError(error.cause ?? error);
      throw new ForgeError(`${url} could not be asked: ${cause}. Run: homeward doctor`);
    });
  return { ...account, ask };
}

export function readAnswer<Answer>(
  url: string,
  shape: z.ZodType<Answer>,
  text: string | undefined,
): Answer | undefined {
  if (text === undefined) return undefined;
  const parsed = shape.safeParse(parseJson(text));
  if (parsed.success) return parsed.data;
  throw new ForgeError(`${url} answered in a form that Homeward cannot read.`);
}
