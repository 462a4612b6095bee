import { getWorkspacesRoute, postWorkspacesRoute } from "@homeward/openapi";
import type { Api } from "../http/api.ts";
import type { Workspace } from "./workspaces.ts";

export function addWorkspaceRoutes(api: Api): void {
  api.openapi(getWorkspacesRoute, (c) => {
    const { workspaces, agents, defaultAgent } = c.env;
    return c.json(
      { workspaces: workspaces.list().map(describe), agents: [...agents.names], defaultAgent },
      200,
    );
  });

  api.openapi(postWorkspacesRoute, async (c) => {
    const workspace = await c.env.workspaces.register(c.req.valid("json").cwd);
    return c.json(describe(workspace), 200);
  });
}

function describe(workspace: Workspace): Pick<Workspace, "cwd" | "trusted" | "primary"> {
  return { cwd: workspace.cwd, trusted: workspace.trusted, primary: workspace.primary };
}
