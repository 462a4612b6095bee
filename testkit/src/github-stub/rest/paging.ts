import { hash } from "node:crypto";
import type { Call } from "../call.ts";

const DEFAULT_PAGE_SIZE = 30;

/** Answers 304 to a client that already has this body. */
export function conditional(
  call: Call,
  body: unknown,
  headers: Record<string, string> = {},
): Response {
  const text = JSON.stringify(body);
  const etag = `W/"${hash("sha1", text)}"`;
  if (call.headers.get("if-none-match") === etag) {
    return new Response(null, { status: 304, headers: { ...headers, etag } });
  }
  return new Response(text, { headers: { ...headers, etag, "content-type": "application/json" } });
}

interface PageOptions {
  /** The key under which a counted list is wrapped, as in `{total_count, jobs}`. */
  wrap?: string;
  maxSize?: number;
  headers?: Record<string, string>;
}

export function paged<Item>(
  call: Call,
  items: readonly Item[],
  toJson: (item: Item) => object,
  { wrap, maxSize = 100, headers = {} }: PageOptions = {},
): Response {
  const query = call.url.searchParams;
  const size = Math.min(Number(query.get("per_page")) || DEFAULT_PAGE_SIZE, maxSize);
  const page = Number(query.get("page")) || 1;
  const lastPage = Math.ceil(items.length / size);
  const list = items.slice((page - 1) * size, page * size).map((item) => toJson(item));
  const body = wrap === undefined ? list : { total_count: items.length, [wrap]: list };
  if (page >= lastPage) return conditional(call, body, headers);
  const link = `${linkTo(call.url, page + 1, "next")}, ${linkTo(call.url, lastPage, "last")}`;
  return conditional(call, body, { ...headers, link });
}

function linkTo(url: URL, page: number, relation: string): string {
  const target = new URL(url);
  target.searchParams.set("page", String(page));
  return `<${target}>; rel="${relation}"`;
}
