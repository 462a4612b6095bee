import { IssueNotes, MergeRequestNotes, TodoLists, Users } from "@gitbeaker/core";
import {
  createRequesterFn,
  type FormattedResponse,
  type RequestOptions,
} from "@gitbeaker/requester-utils";
import { HOUR_MS, isoTime, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { readNetworkFault } from "../../channels/network.ts";
import { MAX_PLATFORM_WAIT_MS } from "../../channels/waits.ts";
import type { GitLabConfig } from "./config.ts";

const REQUEST_TIMEOUT_MS = 30 * SECOND_MS;
/** Our clock and GitLab's may differ, so a look back in time goes this much further. */
export const CLOCK_SKEW_MS = HOUR_MS;
const PAGE_SIZE = 100;
const MAX_PAGES = 20;
const ADVICE: Record<number, string> = {
  401: "Check the channel's token.",
  403: "The token needs the api scope, and its user the right to comment.",
};

export interface GitLabApi {
  users: Users;
  todos: TodoLists;
  notes: { Issue: IssueNotes; MergeRequest: MergeRequestNotes };
}

/** A failed request, classed by what it means for a write. */
export class GitLabError extends Error {
  readonly outcome: "deferred" | "refused" | "unclear";
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    outcome: GitLabError["outcome"],
    details: { status?: number; retryAfterMs?: number } = {},
  ) {
    super(message);
    this.outcome = outcome;
    this.status = details.status;
    this.retryAfterMs = details.retryAfterMs;
  }
}

/** Gitbeaker's own transport sleeps on a 429 and repeats a POST after a 502, so it gets ours. */
export function connectGitLab(
  { token, baseUrl }: GitLabConfig,
  context: ChannelContext,
): GitLabApi {
  const { waits } = context;

  function refuseIfLimited(): void {
    const untilMs = waits.until("api");
    if (untilMs === undefined) return;
    const retryAfterMs = untilMs - context.clock.now();
    throw new GitLabError(`GitLab asked us to wait until ${isoTime(untilMs)}.`, "deferred", {
      retryAfterMs,
    });
  }

  async function exchange(endpoint: string, options: RequestOptions): Promise<[Response, string]> {
    const { prefixUrl = "", searchParams, method, headers, body, signal } = options;
    const url = `${prefixUrl.replace(/\/$/, "")}/${endpoint}${searchParams ? `?${searchParams}` : ""}`;
    try {
      // A followed redirect would take the token's header to another host.
      const response = await context.fetch(url, {
        method,
        headers,
        body,
        signal,
        redirect: "manual",
      });
      return [response, await response.text()];
    } catch (error) {
      const { reason, neverSent } = readNetworkFault(error);
      throw new GitLabError(`No answer from GitLab: ${reason}`, neverSent ? "deferred" : "unclear");
    }
  }

  async function request(
    endpoint: string,
    options: Record<string, unknown> = {},
  ): Promise<FormattedResponse> {
    refuseIfLimited();
    const [{ ok, status, headers }, text] = await exchange(endpoint, options);
    if (status === 429) {
      const askedMs = Number(headers.get("Retry-After")) * SECOND_MS;
      const waitMs = askedMs > 0 ? Math.min(askedMs, MAX_PLATFORM_WAIT_MS) : MINUTE_MS;
      waits.hold("api", context.clock.now() + waitMs);
      refuseIfLimited();
    }
    if (!ok) {
      const message = `GitLab answered ${status} to ${options.method} ${endpoint}. ${ADVICE[status] ?? ""}`;
      throw new GitLabError(message.trim(), status < 500 ? "refused" : "unclear", { status });
    }
    return { status, headers: Object.fromEntries(headers), body: parseAnswer(text) };
  }

  const options = {
    token,
    host: baseUrl.replace(/(\/api\/v4)?\/*$/, ""),
    queryTimeout: REQUEST_TIMEOUT_MS,
    requesterFn: createRequesterFn(async (_, requestOptions) => requestOptions, request),
  };
  return {
    users: new Users(options),
    todos: new TodoLists(options),
    notes: { Issue: new IssueNotes(options), MergeRequest: new MergeRequestNotes(options) },
  };
}

function parseAnswer(text: string): FormattedResponse["body"] {
  try {
    return JSON.parse(text);
  } catch {
    throw new GitLabError("GitLab's answer is not JSON. Check the channel's baseUrl.", "unclear");
  }
}

/** Reads a newest-first list back to `sinceMs`. It stops at 2,000 items. */
export async function readSince<Item extends { created_at: string }>(
  sinceMs: number,
  readPage: (paging: { page: number; perPage: number }) => Promise<Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const recent = (await readPage({ page, perPage: PAGE_SIZE })).filter(
      (item) => Date.parse(item.created_at) >= sinceMs,
    );
    items.push(...recent);
    if (recent.length < PAGE_SIZE) break;
  }
  return items;
}
