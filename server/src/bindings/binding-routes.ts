import {
  patchSessionIdMetadataRoute,
  postSessionIdUnbindRoute,
  type SessionPrsSchema,
} from "@homeward/openapi";
import type { z } from "zod";
import type { Core } from "../core.ts";
import { type Api, CLIENT_ID_HEADER, invalidInput } from "../http/api.ts";
import { Refusal } from "../refusal.ts";
import { checkClient } from "../sessions/clients.ts";
import { describeBinding, faultOf, type PrOffer } from "./binding.ts";

export function addBindingRoutes(api: Api): void {
  api.openapi(
    patchSessionIdMetadataRoute,
    (c) => {
      const { id } = c.env.sessions.require(c.req.valid("param").id);
      checkClient(c.env, id, c.req.header(CLIENT_ID_HEADER));
      bindByHand(c.env, id, c.req.valid("json").pr);
      return c.json(describePrs(c.env, id), 200);
    },
    (result) => {
      if (!result.success) throw invalidInput("invalid_metadata", result.error);
      return undefined;
    },
  );

  api.openapi(postSessionIdUnbindRoute, (c) => {
    const { id } = c.env.sessions.require(c.req.valid("param").id);
    c.env.bindings.unbind(id, c.req.valid("json").url);
    return c.json(describePrs(c.env, id), 200);
  });
}

export function describePrs(core: Core, sessionId: string): z.infer<typeof SessionPrsSchema> {
  return { sessionId, prs: core.bindings.list(sessionId).map(describeBinding) };
}

/** A person's bind is activity, so the session that they chose is the one that gets the events. */
export function bindByHand(core: Core, sessionId: string, offer: PrOffer): void {
  const fault = faultOf(offer);
  if (fault !== undefined) throw new Refusal("invalid_metadata", fault);
  core.database.transaction(() => {
    if (core.bindings.bind(sessionId, [offer]).overLimit > 0) {
      const message =
        "This session's list is full of pull requests that it made. Unbind one first.";
      throw new Refusal("invalid_metadata", message);
    }
    core.sessions.touch(sessionId);
  });
}
