import { getSessionIdEventsRoute } from "@homeward/openapi";
import { streamSSE } from "hono/streaming";
import { type Api, CLIENT_ID_HEADER } from "../http/api.ts";
import { logFailure } from "../log-failure.ts";
import { streamEvents } from "./stream-events.ts";

export function addTranscriptRoutes(api: Api): void {
  api.openapi(getSessionIdEventsRoute, (c) => {
    const lastEventId = c.req.header("Last-Event-ID");
    const request = {
      session: c.env.sessions.require(c.req.valid("param").id),
      lastEventId: lastEventId === undefined ? undefined : Number(lastEventId),
      clientId: c.req.header(CLIENT_ID_HEADER),
    };
    // Hono answers HEAD by dropping the body of GET, and nothing would ever end that stream.
    if (c.req.method === "HEAD") return c.body("", 200, { "Content-Type": "text/event-stream" });
    return streamSSE(c, (stream) =>
      logFailure(c.env.log, "An event stream failed", () => streamEvents(c.env, stream, request)),
    );
  });
}
