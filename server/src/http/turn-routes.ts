import { isoTime } from "@homeward/base";
import {
  getSessionIdEventsRoute,
  getSessionIdQueueRoute,
  getSessionIdTranscriptRoute,
  getSessionIdTurnsPromptIdRoute,
  postSessionIdCancelRoute,
  postSessionIdPermissionRequestIdRoute,
  postSessionIdPromptRoute,
  postSessionIdSettleRoute,
  postSessionIdWithdrawRoute,
  postSessionsAttributeCommentRoute,
} from "@homeward/openapi";
import { streamSSE } from "hono/streaming";
import { logFailure } from "../log-failure.ts";
import { Refusal } from "../refusal.ts";
import { readTranscriptPage, streamEvents } from "../sessions/event-stream.ts";
import { titleOf } from "../store/session.ts";
import { type Turn, textOf } from "../store/turn.ts";
import { traceComment } from "../turns/attribution.ts";
import { isPushedPending } from "../turns/turn-outcome.ts";
import { isRelayed } from "./access.ts";
import { type Api, CLIENT_ID_HEADER } from "./api.ts";

export function addTurnRoutes(api: Api): void {
  api.openapi(postSessionIdPromptRoute, async (c) => {
    const { prompt, idempotencyKey, _meta } = c.req.valid("json");
    const admission = await c.env.admissions.admit({
      sessionId: c.req.valid("param").id,
      clientId: c.req.header(CLIENT_ID_HEADER),
      key: idempotencyKey,
      coveredKeys: _meta?.["homeward.coveredKeys"] ?? [],
      texts: prompt.map((block) => block.text),
      relayed: isRelayed(_meta, c.env.relayCredential),
    });
    return c.json(admission, 202);
  });

  api.openapi(postSessionIdSettleRoute, (c) =>
    c.json(
      c.env.admissions.settle(c.req.valid("param").id, c.req.valid("json").idempotencyKey),
      200,
    ),
  );

  api.openapi(getSessionIdTurnsPromptIdRoute, (c) => {
    const { id, promptId } = c.req.valid("param");
    const turn = c.env.store.turns.find(id, promptId);
    if (turn === undefined) {
      c.env.store.sessions.require(id);
      const message = "This session has no such turn. One that has ended is kept for 30 days.";
      throw new Refusal("prompt_not_found", message);
    }
    const { state, stopReason, resultText, error, cause } = turn;
    const retryAt = turn.retryAt === undefined ? undefined : isoTime(turn.retryAt);
    const started = turn.attempts > 0;
    const outcome = {
      usage: turn.usage && { tokens: turn.usage.tokens, cost: turn.usage.cost },
      pushed: turn.pushed,
      pushedPending:
        isPushedPending(turn, c.env.store.sessions.find(id), c.env.clock.now()) || undefined,
    };
    return c.json(
      {
        state,
        promptText: textOf(turn),
        started,
        stopReason,
        resultText,
        error,
        cause,
        retryAt,
        ...outcome,
      },
      200,
    );
  });

  api.openapi(getSessionIdQueueRoute, (c) =>
    c.json({ turns: c.env.withdrawals.list(c.req.valid("param").id).map(describeQueued) }, 200),
  );

  api.openapi(postSessionIdWithdrawRoute, (c) => {
    const { promptIds } = c.req.valid("json");
    const turns = c.env.withdrawals.withdraw(c.req.valid("param").id, promptIds);
    return c.json({ turns: turns.map(describeQueued) }, 200);
  });

  api.openapi(postSessionIdCancelRoute, (c) => {
    const { id } = c.env.store.sessions.require(c.req.valid("param").id);
    const { promptId } = c.req.valid("query");
    const running = c.env.lives.get(id)?.running;
    // A turn whose agent was ended while it waited for an answer is running only in the store.
    const current = running?.turn ?? c.env.store.turns.next(id);
    if (promptId === undefined || promptId === current?.id) {
      running?.cancel();
      c.env.permissions.cancel(id);
    }
    return c.body(null, 204);
  });

  api.openapi(postSessionIdPermissionRequestIdRoute, (c) => {
    const { id, requestId } = c.req.valid("param");
    c.env.store.sessions.require(id);
    c.env.clients.check(id, c.req.header(CLIENT_ID_HEADER));
    c.env.permissions.answer(id, requestId, c.req.valid("json").outcome);
    return c.json({}, 200);
  });

  api.openapi(getSessionIdTranscriptRoute, (c) =>
    c.json(readTranscriptPage(c.env.store, c.req.valid("param").id, c.req.valid("query")), 200),
  );

  api.openapi(getSessionIdEventsRoute, (c) => {
    const lastEventId = c.req.header("Last-Event-ID");
    const request = {
      session: c.env.store.sessions.require(c.req.valid("param").id),
      lastEventId: lastEventId === undefined ? undefined : Number(lastEventId),
      clientId: c.req.header(CLIENT_ID_HEADER),
    };
    // Hono answers HEAD by dropping the body of GET, and nothing would ever end that stream.
    if (c.req.method === "HEAD") return c.body("", 200, { "Content-Type": "text/event-stream" });
    return streamSSE(c, (stream) =>
      logFailure(c.env.log, "An event stream failed", () => streamEvents(c.env, stream, request)),
    );
  });

  api.openapi(postSessionsAttributeCommentRoute, (c) => {
    const comment = c.req.valid("json");
    return c.json(traceComment(c.env.store, comment, Date.parse(comment.at)), 200);
  });
}

function describeQueued(turn: Turn): { promptId: string; title: string; relayed: boolean } {
  return { promptId: turn.id, title: titleOf(textOf(turn)), relayed: turn.relayed };
}
