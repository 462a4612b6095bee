import { z } from "zod";
import { type Answer, failure, parseAnswer, success } from "../../../pulls/forge/answer.ts";
import type { Http, Reply } from "./http.ts";

export const MAX_PAGES = 500;
export const TOO_MANY_PAGES = `GitHub's list did not end within ${MAX_PAGES} pages.`;

const FULL_PAGE_SIZE = 100;
const SMALLEST_PAGE_SIZE = 12;

export const NEXT_PAGE = "pageInfo { more: hasNextPage cursor: endCursor }";

interface Page<Item> {
  nodes: Item[];
  pageInfo: { more: boolean; cursor: string | null };
}

const pageInfoShape = z.object({ more: z.boolean(), cursor: z.string().nullable() });

/** A null among the nodes fails the page: a list with a hole in it is not a shorter list. */
export function pageShape<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ nodes: z.array(item), pageInfo: pageInfoShape });
}

interface Paging<Item> {
  read(position: { size: number; cursor: string | null }): Promise<Answer<Page<Item>>>;
  /** A page that has been read already, to go on from. */
  first?: Page<Item>;
  /** Whether the pages beyond this one can hold nothing of interest. */
  isEnough?(nodes: Item[]): boolean;
}

/** Reads a connection to its end, or fails. A page that times out is asked for at half its size. */
export async function readPages<Item>(paging: Paging<Item>): Promise<Answer<Item[][]>> {
  const { read, first, isEnough } = paging;
  const pages = first ? [first.nodes] : [];
  if (first && !first.pageInfo.more) return success(pages);
  let cursor = first?.pageInfo.cursor ?? null;
  let size = FULL_PAGE_SIZE;
  while (pages.length < MAX_PAGES) {
    const page = await read({ size, cursor });
    if (!page.ok) {
      if (!page.tooHeavy || size <= SMALLEST_PAGE_SIZE) return page;
      size = Math.floor(size / 2);
      continue;
    }
    const { nodes, pageInfo } = page.value;
    pages.push(nodes);
    if (!pageInfo.more || isEnough?.(nodes)) return success(pages);
    cursor = pageInfo.cursor;
  }
  return failure("failed", TOO_MANY_PAGES);
}

export async function getOne<Value>(
  http: Http,
  path: string,
  shape: z.ZodType<Value>,
): Promise<Answer<Value>> {
  const reply = await http.rest(path);
  return reply.ok ? parseAnswer("GitHub", shape, reply.value.body) : reply;
}

/** Reads a whole list. `path` has a query string; `first` is its first page, if already fetched. */
export async function getAll<Item>(
  http: Http,
  path: string,
  pageShape: z.ZodType<Item[]>,
  first?: Reply,
): Promise<Answer<Item[]>> {
  const items: Item[] = [];
  let reply = first ? success(first) : await http.rest(path);
  for (let page = 1; page <= MAX_PAGES; page += 1) {
    if (!reply.ok) return reply;
    const parsed = parseAnswer("GitHub", pageShape, reply.value.body);
    if (!parsed.ok) return parsed;
    items.push(...parsed.value);
    // The link is only a sign that there is more: the token goes to no address that we were sent.
    if (!reply.value.headers.get("link")?.includes('rel="next"')) return success(items);
    reply = await http.rest(`${path}&page=${page + 1}`);
  }
  return failure("failed", TOO_MANY_PAGES);
}
