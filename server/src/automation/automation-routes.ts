import {
  getSessionsAdoptableRoute,
  postSessionIdPullRequestRoute,
  postSessionsAdoptRoute,
  postSessionsBackfillPrsRoute,
} from "@homeward/openapi";
import { adoptSession, listAdoptable } from "../adoption/adopt-session.ts";
import { backfill } from "../backfill/backfill.ts";
import { describePrs } from "../bindings/binding-routes.ts";
import { describeSession } from "../catalog/session-list.ts";
import type { Core } from "../core.ts";
import type { Api } from "../http/api.ts";
import { createPr } from "../pr-creation/create-pr.ts";
import { Refusal } from "../refusal.ts";
import type { Automation } from "./automation.ts";

export function addAutomationRoutes(api: Api): void {
  api.openapi(getSessionsAdoptableRoute, async (c) =>
    c.json({ sessions: await listAdoptable(c.env, c.req.valid("query")) }, 200),
  );

  api.openapi(postSessionsAdoptRoute, async (c) => {
    const sessionId = await adoptSession(c.env, automationOf(c.env), c.req.valid("json"));
    return c.json(describeSession(c.env, sessionId), 200);
  });

  api.openapi(postSessionsBackfillPrsRoute, async (c) =>
    c.json({ workspaces: await backfill(c.env, automationOf(c.env).machine) }, 200),
  );

  api.openapi(postSessionIdPullRequestRoute, async (c) => {
    const session = c.env.sessions.require(c.req.valid("param").id);
    await createPr(c.env, automationOf(c.env).machine, session, c.req.valid("json"));
    return c.json(describePrs(c.env, session.id), 200);
  });
}

function automationOf({ automation }: Core): Automation {
  if (automation !== undefined) return automation;
  throw new Refusal("invalid_request", "This daemon was started without git, gh or a disk.");
}
