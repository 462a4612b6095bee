import { canPush, notAccessible, permissionOf } from "../accounts.ts";
import { type Call, type Route, refuse } from "../call.ts";
import { repositoryJson } from "../json.ts";
import type { Repository } from "../model.ts";
import { conditional, paged } from "./paging.ts";
import { inRepository } from "./repository-route.ts";

function viewer({ caller }: Call): Response {
  if (caller.kind === "app") return refuse(403, notAccessible(caller));
  const hasScopes = caller.kind !== "fine-grained";
  const headers: Record<string, string> = hasScopes ? { "x-oauth-scopes": "read:org, repo" } : {};
  return Response.json({ login: caller.login, type: "User" }, { headers });
}

function permission(call: Call, repository: Repository): Response {
  if (!canPush(repository, call.caller.login)) {
    return refuse(403, "Must have push access to view collaborator permission.");
  }
  const login = String(call.params.login);
  const level = permissionOf(repository, login);
  return conditional(call, { permission: level, role_name: level, user: { login } });
}

function collaborators(call: Call, repository: Repository): Response {
  if (!canPush(repository, call.caller.login)) {
    return refuse(403, "Must have push access to view repository collaborators.");
  }
  return paged(call, [...repository.permissions.keys()], (login) => ({
    login,
    permissions: { pull: true, push: canPush(repository, login) },
  }));
}

export const accountRoutes: Route[] = [
  inRepository("get", "/collaborators", collaborators),
  inRepository("get", "/collaborators/:login/permission", permission),
  inRepository("get", "", (call, repository) =>
    conditional(call, {
      ...repositoryJson(call.state, repository),
      permissions: { pull: true, push: canPush(repository, call.caller.login) },
    }),
  ),
  { method: "get", path: "/user", answer: viewer },
];
