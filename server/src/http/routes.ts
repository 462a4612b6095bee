import {
  getCapabilitiesRoute,
  getHealthRoute,
  getNeedsRoute,
  getOpenapiYamlRoute,
  getWorkspacesRoute,
  postWorkspacesRemoveRoute,
  postWorkspacesRoute,
  readContract,
} from "@homeward/openapi";
import type { Workspace } from "../checkout/workspaces.ts";
import { type Api, createApi } from "./api.ts";
import { addBindingRoutes } from "./binding-routes.ts";
import { addDirectoryRoutes } from "./directory-routes.ts";
import { addSessionRoutes } from "./session-routes.ts";
import { addTerminalRoutes } from "./terminal-routes.ts";
import { addTurnRoutes } from "./turn-routes.ts";

const FEATURES = [
  "pr_bindings",
  "prompt_idempotency",
  "session_turn_status",
  "durable",
  "comment_attribution",
  "covered_keys",
  "files",
  "attachments",
  "needs",
  "agents",
  "worktrees",
  "terminals",
];

export const routes: Api = createApi();

addAboutRoutes(routes);
addWorkspaceRoutes(routes);
addSessionRoutes(routes);
addTurnRoutes(routes);
addDirectoryRoutes(routes);
addBindingRoutes(routes);
addTerminalRoutes(routes);

function addAboutRoutes(api: Api): void {
  api.openapi(getHealthRoute, (c) => c.json({ status: "ok" as const }, 200));

  api.openapi(getCapabilitiesRoute, (c) =>
    c.json({ v: 1, features: [...FEATURES, ...c.env.features] }, 200),
  );

  api.openapi(getNeedsRoute, (c) => c.json({ needs: c.env.needs() }, 200));

  api.openapi(getOpenapiYamlRoute, (c) =>
    c.body(readContract(), 200, { "Content-Type": "application/yaml; charset=utf-8" }),
  );
}

function addWorkspaceRoutes(api: Api): void {
  api.openapi(getWorkspacesRoute, (c) => {
    const { workspaces, roster } = c.env;
    return c.json(
      {
        workspaces: workspaces.list().map(describe),
        agents: [...roster.names],
        installedAgents: roster.installed(),
        defaultAgent: roster.defaultName,
      },
      200,
    );
  });

  api.openapi(postWorkspacesRoute, async (c) => {
    const workspace = await c.env.workspaces.register(c.req.valid("json").cwd);
    return c.json(describe(workspace), 200);
  });

  api.openapi(postWorkspacesRemoveRoute, async (c) => {
    const { workspaces, store } = c.env;
    const workspace = await workspaces.remove(c.req.valid("json").cwd, store.sessions);
    return c.json(describe(workspace), 200);
  });
}

function describe(workspace: Workspace): Pick<Workspace, "cwd" | "trusted" | "primary"> {
  return { cwd: workspace.cwd, trusted: workspace.trusted, primary: workspace.primary };
}
