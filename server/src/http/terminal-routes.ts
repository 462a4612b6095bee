import {
  postSessionIdReleaseRoute,
  postTerminalsReportRoute,
  postTerminalsWaitRoute,
} from "@homeward/openapi";
import type { Api } from "./api.ts";

export function addTerminalRoutes(api: Api): void {
  api.openapi(postTerminalsReportRoute, async (c) =>
    c.json(await c.env.terminals.report(c.req.valid("json")), 200),
  );

  api.openapi(postTerminalsWaitRoute, async (c) =>
    c.json({ offer: await c.env.terminals.wait(c.req.valid("json"), c.req.raw.signal) }, 200),
  );

  api.openapi(postSessionIdReleaseRoute, async (c) => {
    const { id } = c.req.valid("param");
    await c.env.terminals.release(id);
    // A list takes a new look at every checkout.
    await c.env.list.list();
    return c.json(c.env.list.describe(id), 200);
  });
}
