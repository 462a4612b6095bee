import { type Clock, isoTime, MINUTE_MS, parseJson, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelHealth } from "../../channels/channel.ts";
import { guardFetch } from "../../channels/network.ts";
import { MAX_PLATFORM_WAIT_MS, type Waits } from "../../channels/waits.ts";
import { type Answer, type Failure, failure, withDeadline } from "./answer.ts";
import { createForgeClock } from "./time.ts";

const TIMEOUT_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 3;
const MAX_MESSAGE_LENGTH = 200;

const CAUSES: Record<number, [Failure["cause"], string]> = {
  401: ["rejected", "rejected the token, so give the channel a valid `token`"],
  403: ["forbidden", "does not let this token do that"],
  404: ["missing", "has no such thing, or hides it from this token"],
};

export interface HttpOptions {
  fetch: typeof fetch;
  clock: Clock;
  waits: Waits;
}

interface Server {
  name: string;
  /** The front page, with no slash at its end. */
  root: string;
  token: string;
  /** Under which a rate limit's wait is stored. */
  waitScope: string;
}

interface Outgoing {
  headers: Record<string, string>;
  /** With it the request is a POST, which follows no redirect. */
  json?: object | undefined;
}

/** Requests to a forge that has one server and one token. None leaves that server. */
export interface ForgeHttp {
  /** `path` is under the root, and `read` takes a success's body. */
  request<Value>(
    path: string,
    outgoing: Outgoing,
    read: (response: Response) => Promise<Answer<Value>>,
  ): Promise<Answer<Value>>;
  timeAt(ourMs: number): number;
  limitedUntilMs(): number | undefined;
  limits(): Pick<ChannelHealth, "limitedUntil">;
}

export function createForgeHttp(
  { name, root, token, waitScope }: Server,
  { fetch, clock, waits }: HttpOptions,
): ForgeHttp {
  const forgeClock = createForgeClock(clock);
  const limitedUntilMs = (): number | undefined => waits.until(waitScope);

  /** A renamed repository or owner is a redirect, which is followed only within the server. */
  async function send(firstUrl: string, init: RequestInit): Promise<Response> {
    for (let url = firstUrl, redirects = 0; ; redirects++) {
      const sentAtMs = clock.now();
      const response = await fetch(url, { ...init, redirect: "manual" });
      forgeClock.note(response.headers, sentAtMs);
      const location = init.body ? null : response.headers.get("location");
      const next = location === null ? undefined : URL.parse(location, url)?.href;
      if (!next?.startsWith(`${root}/api/`) || redirects === MAX_REDIRECTS) return response;
      await response.body?.cancel();
      url = next;
    }
  }

  const request: ForgeHttp["request"] = async (path, { headers: own, json }, read) => {
    if (limitedUntilMs() !== undefined) return limited();
    const type = json && { "content-type": "application/json" };
    const headers = { "user-agent": "homeward", ...type, ...own };
    const post = json && { method: "POST", body: JSON.stringify(json) };
    const answer = await withDeadline(name, clock, TIMEOUT_MS, async (signal) => {
      const response = await send(root + path, { headers, signal, ...post });
      return response.ok ? read(response) : explainRefusal(response);
    });
    return answer.ok ? answer : { ...answer, message: withoutToken(answer.message) };
  };

  async function explainRefusal(response: Response): Promise<Failure> {
    const { status, headers } = response;
    const said = z.object({ message: z.string() }).safeParse(await readJson(response)).data;
    if (status === 429) {
      const askedMs = Number(headers.get("retry-after")) * SECOND_MS;
      const waitMs = askedMs > 0 ? Math.min(askedMs, MAX_PLATFORM_WAIT_MS) : MINUTE_MS;
      waits.hold(waitScope, clock.now() + waitMs);
      return limited();
    }
    const elsewhere = URL.parse(headers.get("location") ?? "", root)?.origin;
    const [cause, meaning] = CAUSES[status] ?? [
      "failed",
      status < 400 ? `sends us to ${elsewhere}, so check the channel's \`baseUrl\`` : "failed",
    ];
    const words = said?.message.replace(`${status} `, "") ?? "";
    const detail = withoutToken(`${status} ${words}`).slice(0, MAX_MESSAGE_LENGTH);
    return { ...failure(cause, `${name} ${meaning} (${detail.trim()}).`), status };
  }

  function limited(): Failure {
    return failure("limited", `${name} has asked us to wait.`);
  }

  /** A forge, or a proxy before it, can quote the request in an error. */
  function withoutToken(text: string): string {
    return text.replaceAll(token, "[token]");
  }

  return {
    request,
    timeAt: forgeClock.timeAt,
    limitedUntilMs,
    limits() {
      const untilMs = limitedUntilMs();
      return untilMs === undefined ? {} : { limitedUntil: isoTime(untilMs) };
    },
  };
}

/** For `doctor`, which has no channel around it and no database to keep a wait in. */
export function outsideChannel({ fetch, clock }: Omit<HttpOptions, "waits">): HttpOptions {
  const waits = { until: () => undefined, hold: () => {} };
  return { fetch: guardFetch(fetch, new AbortController().signal), clock, waits };
}

/** A page that is not JSON, such as a proxy's, fits no shape. */
export async function readJson(response: Response): Promise<unknown> {
  return parseJson(await response.text());
}
