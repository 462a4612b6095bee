import {
  deleteSessionIdRoute,
  getSessionIdRoute,
  getSessionsAdoptableRoute,
  getSessionsPrBindingsRoute,
  getSessionsRoute,
  postSessionIdDetachRoute,
  postSessionIdFreshRoute,
  postSessionIdReopenRoute,
  postSessionIdResumeRoute,
  postSessionRoute,
  postSessionsAbandonRoute,
  postSessionsAdoptRoute,
  postSessionsArchiveRoute,
  postSessionsDeleteRoute,
  postSessionsUnarchiveRoute,
} from "@homeward/openapi";
import type { Context } from "hono";
import type { Listing } from "../sessions/listing.ts";
import { prepareReopening } from "../sessions/reopen.ts";
import type { Session } from "../store/session.ts";
import type { Store } from "../store/store.ts";
import { type Api, CLIENT_ID_HEADER } from "./api.ts";

export function addSessionRoutes(api: Api): void {
  api.openapi(postSessionRoute, async (c) =>
    c.json(await c.env.opener.create(c.req.valid("json"), c.req.raw.signal), 200),
  );

  api.openapi(postSessionsAbandonRoute, async (c) => {
    await c.env.opener.abandon(c.req.valid("json").idempotencyKey);
    return c.body(null, 204);
  });

  api.openapi(postSessionIdResumeRoute, async (c) =>
    c.json(await c.env.opener.resume(c.req.valid("param").id, c.req.valid("json").cwd), 200),
  );

  api.openapi(postSessionIdFreshRoute, async (c) => {
    const { id } = c.req.valid("param");
    await c.env.beginAfresh(id);
    return c.json(c.env.list.describe(id), 200);
  });

  api.openapi(postSessionIdReopenRoute, async (c) =>
    c.json(await prepareReopening(c.env, c.req.valid("param").id), 200),
  );

  api.openapi(postSessionIdDetachRoute, (c) => {
    c.env.clients.detach(c.req.valid("param").id, c.req.header(CLIENT_ID_HEADER));
    return c.body(null, 204);
  });

  api.openapi(deleteSessionIdRoute, async (c) => {
    await c.env.closer.close(c.req.valid("param").id);
    return c.body(null, 204);
  });

  api.openapi(postSessionsArchiveRoute, async (c) => {
    const { active, archived, notFound } = sortOut(c.env.store, c.req.valid("json").sessionIds);
    await c.env.closer.archive(active);
    const result = { archived: idsOf(active), alreadyArchived: idsOf(archived) };
    return c.json({ ...result, notFound, errors: [] }, 200);
  });

  api.openapi(postSessionsUnarchiveRoute, (c) => {
    const { active, archived, notFound } = sortOut(c.env.store, c.req.valid("json").sessionIds);
    c.env.store.transaction(() => {
      for (const session of archived) c.env.store.sessions.setArchived(session.id, false);
    });
    const result = { unarchived: idsOf(archived), alreadyActive: idsOf(active) };
    return c.json({ ...result, notFound, errors: [] }, 200);
  });

  api.openapi(postSessionsDeleteRoute, async (c) => {
    const { found, notFound } = sortOut(c.env.store, c.req.valid("json").sessionIds);
    await c.env.closer.remove(found);
    return c.json({ removed: idsOf(found), notFound, errors: [] }, 200);
  });

  api.openapi(getSessionsPrBindingsRoute, async (c) => answer(c, await c.env.snapshots.take()));
  api.openapi(getSessionsRoute, async (c) => answer(c, await c.env.list.list()));
  api.openapi(getSessionIdRoute, (c) => c.json(c.env.list.describe(c.req.valid("param").id), 200));

  api.openapi(getSessionsAdoptableRoute, async (c) => {
    const { trust, ...request } = c.req.valid("query");
    const sessions = await c.env.adoption.list({ ...request, trust: trust === "true" });
    return c.json({ sessions }, 200);
  });

  api.openapi(postSessionsAdoptRoute, async (c) => {
    const sessionId = await c.env.adoption.adopt(c.req.valid("json"));
    return c.json(c.env.list.describe(sessionId), 200);
  });
}

interface SortedOut {
  found: Session[];
  active: Session[];
  archived: Session[];
  notFound: string[];
}

function sortOut(store: Store, sessionIds: readonly string[]): SortedOut {
  const ids = [...new Set(sessionIds)];
  const found = ids.flatMap((id) => store.sessions.find(id) ?? []);
  return {
    found,
    active: found.filter((session) => !session.archived),
    archived: found.filter((session) => session.archived),
    notFound: ids.filter((id) => !found.some((session) => session.id === id)),
  };
}

function idsOf(sessions: readonly Session[]): string[] {
  return sessions.map((session) => session.id);
}

function answer(c: Context, { body, etag }: Listing): Response {
  const headers = { ETag: etag, "Cache-Control": "no-cache" };
  // `includes` also finds the tag in a list, and behind the `W/` that a proxy may add.
  if (c.req.header("If-None-Match")?.includes(etag)) return c.body(null, 304, headers);
  return c.body(body, 200, { ...headers, "Content-Type": "application/json" });
}
