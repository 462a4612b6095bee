import { HOUR_MS } from "@homeward/base";

/** Our clock and GitLab's may differ, so a look back in time goes this much further. */
export const CLOCK_SKEW_MS = HOUR_MS;
const PAGE_SIZE = 100;
const MAX_PAGES = 20;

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
