import { describeError, HOUR_MS, parseJson, SECOND_MS } from "@homeward/base";
import type { z } from "zod";
import { MAX_OUTPUT_BYTES } from "../run-program.ts";
import { ForgeError } from "./forge.ts";

const TIMEOUT_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 3;
const LONGEST_WAIT_MS = HOUR_MS;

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
  let waitEndsAt = 0;

  /** A renamed repository is a redirect, which is followed only within the server's API. */
  async function send({ path, authorization, json }: ApiRequest): Promise<string | undefined> {
    const leftMs = waitEndsAt - now();
    // More than the longest wait means that our clock was set back.
    if (leftMs > 0 && leftMs <= LONGEST_WAIT_MS) throw new Error("it has asked us to wait");
    const init: RequestInit = {
      headers: { authorization, ...(json && { "content-type": "application/json" }) },
      ...(json && { method: "POST", body: JSON.stringify(json) }),
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]),
    };
    for (let next = `${url}/api${path}`, redirects = 0; ; redirects++) {
      const { ok, status, headers, body } = await fetch(next, init);
      if (ok && body) return await readText(body);
      await body?.cancel();
      if (status === 404) return undefined;
      const askedMs = Number(headers.get("retry-after")) * SECOND_MS;
      if (askedMs > 0) waitEndsAt = now() + Math.min(askedMs, LONGEST_WAIT_MS);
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

async function readText(body: ReadableStream<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > MAX_OUTPUT_BYTES) throw new Error(`its answer is over ${MAX_OUTPUT_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
