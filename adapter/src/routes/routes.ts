import { isStorageError, storageNeed } from "@homeward/base";
import {
  getChannelsAttentionRoute,
  getChannelsEventsRoute,
  getChannelsRoute,
  getChannelsSendersRoute,
  postChannelsAllowRoute,
  postChannelsDenyRoute,
  postChannelsDismissRoute,
  postChannelsPauseRoute,
  postChannelsReplayRoute,
  postChannelsResumeRoute,
} from "@homeward/openapi";
import { OpenAPIHono, z } from "@hono/zod-openapi";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { listUnwatched } from "../attention/bindings.ts";
import { dismissItems } from "./attention.ts";
import { listEvents, replayEvents } from "./events.ts";
import { Refusal } from "./refusal.ts";
import type { RunningChannels } from "./running-channels.ts";
import { describeStatus } from "./status.ts";
import { decideOnSender, listSenders, pausePr, resumePr } from "./steering.ts";

const RETRY_AFTER_SECONDS = 5;
const NOT_JSON = "The body must be valid JSON, sent with Content-Type: application/json.";

const api = new OpenAPIHono<{ Bindings: RunningChannels }>({
  defaultHook(result) {
    if (result.success) return;
    const [issue] = result.error.issues;
    const field = z.core.toDotPath(issue?.path ?? []) || "The body";
    throw new Refusal("invalid_request", `${field} is not valid: ${issue?.message}.`);
  },
});

api.openapi(getChannelsRoute, async (c) => {
  const unwatched = await listUnwatched(c.env);
  return c.json({ ...describeStatus(c.env), unwatched }, 200);
});
api.openapi(getChannelsAttentionRoute, async (c) => c.json(await c.env.attention.list(), 200));
api.openapi(postChannelsDismissRoute, async (c) =>
  c.json(await dismissItems(c.env.attention, c.req.valid("json")), 200),
);
api.openapi(getChannelsEventsRoute, (c) =>
  c.json({ events: listEvents(c.env, c.req.valid("query")) }, 200),
);
api.openapi(postChannelsReplayRoute, async (c) =>
  c.json({ events: await replayEvents(c.env, c.req.valid("json")) }, 200),
);
api.openapi(getChannelsSendersRoute, (c) => c.json(listSenders(c.env), 200));
api.openapi(postChannelsAllowRoute, (c) =>
  c.json(decideOnSender(c.env, "approve", c.req.valid("json")), 200),
);
api.openapi(postChannelsDenyRoute, (c) =>
  c.json(decideOnSender(c.env, "deny", c.req.valid("json")), 200),
);
api.openapi(postChannelsPauseRoute, (c) => c.json(pausePr(c.env, c.req.valid("json").pr), 200));
api.openapi(postChannelsResumeRoute, (c) => c.json(resumePr(c.env, c.req.valid("json").pr), 200));

api.notFound((c) =>
  c.json({ error: `There is no ${c.req.method} ${c.req.path}.`, code: "route_not_found" }, 404),
);

api.onError((error, c) => {
  if (error instanceof Refusal)
    return c.json({ error: error.message, code: error.code }, error.status);
  if (error instanceof HTTPException)
    return c.json({ error: NOT_JSON, code: "invalid_request" }, 400);
  const fault = isStorageError(error) && c.env.database.fault();
  if (fault) {
    const { cause, remedy } = storageNeed("adapter.db", fault);
    c.header("Retry-After", String(RETRY_AFTER_SECONDS));
    return c.json({ error: `${cause} ${remedy}`, code: "storage_unavailable" }, 503);
  }
  c.env.log.error({ path: c.req.path, cause: error.stack }, "A request failed");
  return c.json(
    { error: "The adapter failed to answer. Its log has the cause.", code: "internal_error" },
    500,
  );
});

/** The `/channels` operations. They check no token: whoever mounts them does. */
export function createChannelRoutes(running: RunningChannels): Hono {
  return new Hono().all("/channels/*", (c) => api.fetch(c.req.raw, running));
}
