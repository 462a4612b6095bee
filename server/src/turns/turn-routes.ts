import {
  getSessionIdTurnsPromptIdRoute,
  postSessionIdCancelRoute,
  postSessionIdPromptRoute,
  postSessionIdSettleRoute,
} from "@homeward/openapi";
import { type Api, CLIENT_ID_HEADER } from "../http/api.ts";
import { cancelPermissions } from "../permissions/permissions.ts";
import { Refusal } from "../refusal.ts";
import { admitPrompt, settleKey } from "./admission.ts";
import { textOf } from "./turn.ts";

// The one header may be any string. Validating it would copy them all, on the busiest route.
const { params, body } = postSessionIdPromptRoute.request;
const promptRoute = { ...postSessionIdPromptRoute, request: { params, body } };

export function addTurnRoutes(api: Api): void {
  api.openapi(promptRoute, async (c) => {
    const sender = { sessionId: c.req.valid("param").id, clientId: c.req.header(CLIENT_ID_HEADER) };
    return c.json(await admitPrompt(c.env, { ...c.req.valid("json"), ...sender }), 202);
  });

  api.openapi(postSessionIdSettleRoute, (c) =>
    c.json(settleKey(c.env, c.req.valid("param").id, c.req.valid("json").idempotencyKey), 200),
  );

  api.openapi(getSessionIdTurnsPromptIdRoute, (c) => {
    const { id, promptId } = c.req.valid("param");
    const turn = c.env.turns.find(id, promptId);
    if (turn === undefined) {
      c.env.sessions.require(id);
      const message = "This session has no such turn. One that has ended is kept for 30 days.";
      throw new Refusal("prompt_not_found", message);
    }
    const { state, stopReason, resultText, error } = turn;
    const started = turn.attempts > 0;
    return c.json({ state, promptText: textOf(turn), started, stopReason, resultText, error }, 200);
  });

  api.openapi(postSessionIdCancelRoute, (c) => {
    const { id } = c.env.sessions.require(c.req.valid("param").id);
    c.env.live.get(id)?.running?.cancel();
    cancelPermissions(c.env, id);
    return c.body(null, 204);
  });
}
