import { describeError, parseJson, SECOND_MS } from "@homeward/base";
import type { z } from "zod";
import { MAX_OUTPUT_BYTES } from "../run-program.ts";
import { ForgeError } from "./forge.ts";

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

/**
 * The answer's text, or nothing for a 404. A renamed repository is a redirect, which is followed
 * only within the server's API.
 */
export async function askWithToken(
  url: string,
  { path, authorization, json }: ApiRequest,
  stop: AbortSignal | undefined,
): Promise<string | undefined> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]);
  const init: RequestInit = {
    headers: { authorization, ...(json && { "content-type": "application/json" }) },
    ...(json && { method: "POST", body: JSON.stringify(json) }),
    redirect: "manual",
    signal,
  };
  try {
    for (let next = `${url}/api${path}`, redirects = 0; ; redirects++) {
      const { ok, status, headers, body } = await fetch(next, init);
      if (ok && body) return await readText(body);
      await body?.cancel();
      if (status === 404) return undefined;
      const location = headers.get("location");
      next = location === null ? "" : new URL(location, next).href;
      if (!next.startsWith(`${url}/api/`) || redirects === MAX_REDIRECTS) {
        throw new Error(`it answered HTTP ${status}`);
      }
    }
  } catch (error) {
    const cause = describeError((error as Error).cause ?? error);
    throw new ForgeError(`${url} could not be asked: ${cause}. Run: homeward doctor`);
  }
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
