import {
  getSessionIdPullRequestRoute,
  patchSessionIdMetadataRoute,
  postSessionIdPullRequestRoute,
  postSessionIdUnbindRoute,
  postSessionsBackfillPrsRoute,
  type SessionPrsSchema,
} from "@homeward/openapi";
import type { z } from "zod";
import { bindByHand } from "../bindings/by-hand.ts";
import { createPr, previewPr } from "../bindings/create-pr.ts";
import { describeBinding } from "../store/binding.ts";
import type { Store } from "../store/store.ts";
import { type Api, CLIENT_ID_HEADER, invalidInput } from "./api.ts";

export function addBindingRoutes(api: Api): void {
  api.openapi(
    patchSessionIdMetadataRoute,
    (c) => {
      const { id } = c.env.store.sessions.require(c.req.valid("param").id);
      c.env.clients.check(id, c.req.header(CLIENT_ID_HEADER));
      bindByHand(c.env.store, id, c.req.valid("json").pr);
      return c.json(describePrs(c.env.store, id), 200);
    },
    (result) => {
      if (!result.success) throw invalidInput("invalid_metadata", result.error);
      return undefined;
    },
  );

  api.openapi(postSessionIdUnbindRoute, (c) => {
    const { id } = c.env.store.sessions.require(c.req.valid("param").id);
    c.env.withdrawals.unbind(id, c.req.valid("json").url);
    return c.json(describePrs(c.env.store, id), 200);
  });

  api.openapi(postSessionsBackfillPrsRoute, async (c) =>
    c.json({ workspaces: await c.env.backfill() }, 200),
  );

  api.openapi(getSessionIdPullRequestRoute, async (c) =>
    c.json(await previewPr(c.env, c.env.store.sessions.require(c.req.valid("param").id)), 200),
  );

  api.openapi(postSessionIdPullRequestRoute, async (c) => {
    const session = c.env.store.sessions.require(c.req.valid("param").id);
    await createPr(c.env, session, c.req.valid("json"), c.req.raw.signal);
    return c.json(describePrs(c.env.store, session.id), 200);
  });
}

function describePrs(store: Store, sessionId: string): z.infer<typeof SessionPrsSchema> {
  return { sessionId, prs: store.bindings.list(sessionId).map(describeBinding) };
}
