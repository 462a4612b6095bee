import { z } from "zod";
import { type Answer, failure, parseAnswer, success } from "../../pulls/forge/answer.ts";
import {
  createForgeHttp,
  type ForgeHttp,
  type HttpOptions,
  readJson,
} from "../../pulls/forge/http.ts";
import { type GiteaConfig, giteaRoot } from "./config.ts";

/** Gitea gives no more than this, and its admin can make it fewer. */
const PAGE_SIZE = 50;
const MAX_PAGES = 100;

/** Every request goes through here. Each is a GET, and none leaves the server of `baseUrl`. */
export interface Client extends Pick<ForgeHttp, "timeAt" | "limits"> {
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
  options: HttpOptions,
): Client {
  const name = type === "forgejo" ? "Forgejo" : "Gitea";
  const root = giteaRoot(baseUrl);
  // Gitea has no rate limit, but a proxy in front of it may.
  const http = createForgeHttp({ name, root, token, waitScope: "gitea" }, options);
  const request: Client["request"] = (path, read, headers) =>
    http.request(path, { headers: { authorization: `token ${token}`, ...headers } }, read);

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
    timeAt: http.timeAt,
    limits: http.limits,
  };
}
