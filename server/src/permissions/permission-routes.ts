import { postSessionIdPermissionRequestIdRoute } from "@homeward/openapi";
import { type Api, CLIENT_ID_HEADER } from "../http/api.ts";
import { checkClient } from "../sessions/clients.ts";
import { answerPermission } from "./permissions.ts";

export function addPermissionRoutes(api: Api): void {
  api.openapi(postSessionIdPermissionRequestIdRoute, (c) => {
    const { id, requestId } = c.req.valid("param");
    c.env.sessions.require(id);
    checkClient(c.env, id, c.req.header(CLIENT_ID_HEADER));
    answerPermission(c.env, id, requestId, c.req.valid("json").outcome);
    return c.json({}, 200);
  });
}
