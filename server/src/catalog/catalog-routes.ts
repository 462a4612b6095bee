import { getSessionIdRoute, getSessionsPrBindingsRoute, getSessionsRoute } from "@homeward/openapi";
import type { Context } from "hono";
import type { Api } from "../http/api.ts";
import type { Listing } from "./listing.ts";
import { describeSession, listSessions } from "./session-list.ts";
import { takeSnapshot } from "./snapshot.ts";

export function addCatalogRoutes(api: Api): void {
  api.openapi(getSessionsPrBindingsRoute, async (c) => answer(c, await takeSnapshot(c.env)));
  api.openapi(getSessionsRoute, async (c) => answer(c, await listSessions(c.env)));
  api.openapi(getSessionIdRoute, (c) =>
    c.json(describeSession(c.env, c.req.valid("param").id), 200),
  );
}

function answer(c: Context, { body, etag }: Listing): Response {
  const headers = { ETag: etag, "Cache-Control": "no-cache" };
  // `includes` also finds the tag in a list, and behind the `W/` that a proxy may add.
  if (c.req.header("If-None-Match")?.includes(etag)) return c.body(null, 304, headers);
  return c.body(body, 200, { ...headers, "Content-Type": "application/json" });
}
