import type { z } from "zod";
import { failure, type Outcome, parseAnswer, success } from "./answer.ts";
import type { Http, Reply } from "./http.ts";
import { MAX_PAGES, TOO_MANY_PAGES } from "./pages.ts";

export async function getOne<Value>(
  http: Http,
  path: string,
  shape: z.ZodType<Value>,
): Promise<Outcome<Value>> {
  const reply = await http.rest(path);
  return reply.ok ? parseAnswer(shape, reply.value.body) : reply;
}

/** Reads a whole list. `path` has a query string; `first` is its first page, if already fetched. */
export async function getAll<Item>(
  http: Http,
  path: string,
  pageShape: z.ZodType<Item[]>,
  first?: Reply,
): Promise<Outcome<Item[]>> {
  const items: Item[] = [];
  let reply = first ? success(first) : await http.rest(path);
  for (let page = 1; page <= MAX_PAGES; page += 1) {
    if (!reply.ok) return reply;
    const parsed = parseAnswer(pageShape, reply.value.body);
    if (!parsed.ok) return parsed;
    items.push(...parsed.value);
    // The link is only a sign that there is more: the token goes to no address that we were sent.
    if (!reply.value.headers.get("link")?.includes('rel="next"')) return success(items);
    reply = await http.rest(`${path}&page=${page + 1}`);
  }
  return failure("failed", TOO_MANY_PAGES);
}
