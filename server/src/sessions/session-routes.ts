import {
  deleteSessionIdRoute,
  postSessionIdDetachRoute,
  postSessionIdResumeRoute,
  postSessionRoute,
  postSessionsArchiveRoute,
  postSessionsDeleteRoute,
  postSessionsUnarchiveRoute,
} from "@homeward/openapi";
import type { Core } from "../core.ts";
import { type Api, CLIENT_ID_HEADER } from "../http/api.ts";
import { detachClient } from "./clients.ts";
import { archiveSessions, closeSession, deleteSessions } from "./close-session.ts";
import { createSession, resumeSession } from "./open-session.ts";
import type { Session } from "./session.ts";

export function addSessionRoutes(api: Api): void {
  api.openapi(postSessionRoute, async (c) =>
    c.json(await createSession(c.env, c.req.valid("json")), 200),
  );

  api.openapi(postSessionIdResumeRoute, async (c) =>
    c.json(await resumeSession(c.env, c.req.valid("param").id, c.req.valid("json").cwd), 200),
  );

  api.openapi(postSessionIdDetachRoute, (c) => {
    detachClient(c.env, c.req.valid("param").id, c.req.header(CLIENT_ID_HEADER));
    return c.body(null, 204);
  });

  api.openapi(deleteSessionIdRoute, async (c) => {
    await closeSession(c.env, c.req.valid("param").id);
    return c.body(null, 204);
  });

  api.openapi(postSessionsArchiveRoute, async (c) => {
    const { active, archived, notFound } = sortOut(c.env, c.req.valid("json").sessionIds);
    await archiveSessions(c.env, active);
    const result = { archived: idsOf(active), alreadyArchived: idsOf(archived) };
    return c.json({ ...result, notFound, errors: [] }, 200);
  });

  api.openapi(postSessionsUnarchiveRoute, (c) => {
    const { active, archived, notFound } = sortOut(c.env, c.req.valid("json").sessionIds);
    c.env.database.transaction(() => {
      for (const session of archived) c.env.sessions.setArchived(session.id, false);
    });
    const result = { unarchived: idsOf(archived), alreadyActive: idsOf(active) };
    return c.json({ ...result, notFound, errors: [] }, 200);
  });

  api.openapi(postSessionsDeleteRoute, async (c) => {
    const { found, notFound } = sortOut(c.env, c.req.valid("json").sessionIds);
    await deleteSessions(c.env, found);
    return c.json({ removed: idsOf(found), notFound, errors: [] }, 200);
  });
}

interface SortedOut {
  found: Session[];
  active: Session[];
  archived: Session[];
  notFound: string[];
}

function sortOut(core: Core, sessionIds: readonly string[]): SortedOut {
  const ids = [...new Set(sessionIds)];
  const found = ids.flatMap((id) => core.sessions.find(id) ?? []);
  return {
    found,
    active: found.filter((session) => !session.archived),
    archived: found.filter((session) => session.archived),
    notFound: ids.filter((id) => !idsOf(found).includes(id)),
  };
}

function idsOf(sessions: readonly Session[]): string[] {
  return sessions.map((session) => session.id);
}
