import { postSessionsAttributeCommentRoute } from "@homeward/openapi";
import type { Api } from "../http/api.ts";
import { CLOCK_SKEW_MS } from "../limits.ts";
import { attributeComment } from "./attribute-comment.ts";

export function addAttributionRoutes(api: Api): void {
  api.openapi(postSessionsAttributeCommentRoute, (c) => {
    const comment = c.req.valid("json");
    const at = Date.parse(comment.at);
    // What the agents have just done may not be stored yet, and a verdict without it could be wrong.
    const calls = c.env.writeBehind.commit(() =>
      c.env.toolCalls.runningBetween(at - CLOCK_SKEW_MS, at + CLOCK_SKEW_MS),
    );
    return c.json(attributeComment(comment, calls), 200);
  });
}
