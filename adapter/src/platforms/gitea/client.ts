import { type Clock, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { z } from "zod";
import { MAX_PLATFORM_WAIT_MS, type Waits } from "../../channels/waits.ts";
import {
  type Answer,
  type Failure,
  failure,
  parseAnswer,
  success,
  withDeadline,
} from "../../pulls/forge/answer.ts";
import { createForgeClock } from "../../pulls/forge/time.ts";
import { type GiteaConfig, giteaRoot } from "./config.ts";

const TIMEOUT_MS = 30 * SECOND_MS;
const MAX_REDIRECTS = 3;
const MAX_MESSAGE_LENGTH = 200;
/** Gitea gives no more than this, and its admin can make it fewer. */
const PAGE_SIZE = 50;
const MAX_PAGES = 100;
const RATE_LIMIT = "gitea";

const CAUSES: Record<number, [Failure["cause"], string]> = {
  401: ["rejected", "rejected the token, so give the channel a valid `token`"],
  403: ["forbidden", "does not let this token do that"],
  404: ["missing", "has no such thing, or hides it from this token"],
};

export interface ClientOptions {
  fetch: typeof fetch;
  clock: Clock;
  waits: Waits;
}

/** Every request goes through here. Each is a GET, and none leaves the server of `baseUrl`. */
export interface Client {
  name: "Gitea" | "Forgejo";
  /** The front page, with no slash at its end. */
  root: string;
  /** `path` is under `/api/v1`. */
  get<Value>(path: string, shape: z.ZodType<Value>): Promise<Answer<Value>>;
  /** Every page of a list. `page` takes one answer to its items. */
  list<Item>(path: string, page: z.ZodType<Item[]>): Promise<Answer<Item[]>>;
  /** `path` is under `root`, and `read` takes a success's body. */
  request<Value>(
    path: string,
    read: (response: Response) => Promise<Answer<Value>>,
    headers?: Record<string, string>,
  ): Promise<Answer<Value>>;
  timeAt(ourMs: number): number;
  limitedUntilMs(): number | undefined;
}

/** Gitea writes an empty list as `null`. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

export function createClient(
  { type, baseUrl, token }: Pick<GiteaConfig, "type" | "baseUrl" | "token">,
  { fetch, clock, waits }: ClientOptions,
): Client {
  const name = type === "forgejo" ? "Forgejo" : "Gitea";
  const root = giteaRoot(baseUrl);
  const forgeClock = createForgeClock(clock);

  /** A renamed repository or owner is a redirect, which is followed only within the server. */
  async function send(firstUrl: string, init: RequestInit): Promise<Response> {
    for (let url = firstUrl, redirects = 0; ; redirects++) {
      const sentAtMs = clock.now();
      const response = await fetch(url, { ...init, redirect: "manual" });
      forgeClock.note(response.headers, sentAtMs);
      const location = response.headers.get("location");
      const next = location === null ? undefined : URL.parse(location, url)?.href;
      if (!next?.startsWith(`${root}/api/`) || redirects === MAX_REDIRECTS) return response;
      await response.body?.cancel();
      url = next;
    }
  }

  const request: Client["request"] = async (path, read, extraHeaders) => {
    if (waits.until(RATE_LIMIT) !== undefined) return limited();
    const headers = { authorization: `token ${token}`, "user-agent": "homeward", ...extraHeaders };
    const answer = await withDeadline(name, clock, TIMEOUT_MS, async (signal) => {
      const response = await send(root + path, { headers, signal });
      return response.ok ? read(response) : explainRefusal(response);
    });
    return answer.ok ? answer : { ...answer, message: withoutToken(answer.message) };
  };

  async function explainRefusal(response: Response): Promise<Failure> {
    const { status, headers } = response;
    const said = z.object({ message: z.string() }).safeParse(await readJson(response)).data;
    // Gitea has no rate limit, but a proxy in front of it may.
    if (status === 429) {
      const waitMs = Number(headers.get("retry-after")) * SECOND_MS || MINUTE_MS;
      waits.hold(RATE_LIMIT, clock.now() + Math.min(waitMs, MAX_PLATFORM_WAIT_MS));
      return limited();
    }
    const elsewhere = URL.parse(headers.get("location") ?? "", root)?.origin;
    const [cause, meaning] = CAUSES[status] ?? [
      "failed",
      status < 400 ? `sends us to ${elsewhere}, so check the channel's \`baseUrl\`` : "failed",
    ];
    const detail = withoutToken(`${status} ${said?.message ?? ""}`).slice(0, MAX_MESSAGE_LENGTH);
    return { ...failure(cause, `${name} ${meaning} (${detail.trim()}).`), status };
  }

  function limited(): Failure {
    return failure("limited", `${name} has asked us to wait.`);
  }

  /** Gitea and proxies can quote the request in an error. */
  function withoutToken(text: string): string {
    return text.replaceAll(token, "[token]");
  }

  async function list<Item>(path: string, shape: z.ZodType<Item[]>): Promise<Answer<Item[]>> {
    const items: Item[] = [];
    const start = `/api/v1${path}${path.includes("?") ? "&" : "?"}limit=${PAGE_SIZE}&page=`;
    for (let page = 1; page <= MAX_PAGES; page++) {
      const isLast = await request(start + page, async (response) => {
        const answer = parseAnswer(name, shape, await readJson(response));
        if (!answer.ok) return answer;
        for (const item of answer.value) items.push(item);
        const total = response.headers.get("x-total-count");
        if (total === null) return success(answer.value.length < PAGE_SIZE);
        // The total counts others' pending reviews, which leave a page short or even empty.
        const isPastEnd = answer.value.length === 0 && page * PAGE_SIZE >= Number(total);
        return success(isPastEnd || items.length >= Number(total));
      });
      if (!isLast.ok) return isLast;
      if (isLast.value) return success(items);
    }
    return failure("failed", `${name}'s list at ${path} is over ${MAX_PAGES} pages long.`);
  }

  return {
    name,
    root,
    get: (path, shape) =>
      request(`/api/v1${path}`, async (response) =>
        parseAnswer(name, shape, await readJson(response)),
      ),
    list,
    request,
    timeAt: forgeClock.timeAt,
    limitedUntilMs: () => waits.until(RATE_LIMIT),
  };
}

/** A page that is not JSON, such as a proxy's, comes back as text, and so fits no shape. */
async function readJson(response: Response): Promise<unknown> {
  const text = await response.text();
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
