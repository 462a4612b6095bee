// The ceiling of admissions: Hono checks the body against the contract, and nothing is stored.
import { postSessionIdPromptRoute } from "@homeward/openapi";
import { serve } from "@hono/node-server";
import { OpenAPIHono } from "@hono/zod-openapi";

const app = new OpenAPIHono();

app.get("/health", (c) => c.json({ status: "ok" }));
app.openapi(postSessionIdPromptRoute, (c) =>
  c.json({ promptId: c.req.valid("json").idempotencyKey ?? "", lastEventId: 0 }, 202),
);

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.argv[2]) });
