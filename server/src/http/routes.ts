import { addAttributionRoutes } from "../attribution/attribution-routes.ts";
import { addAutomationRoutes } from "../automation/automation-routes.ts";
import { addBindingRoutes } from "../bindings/binding-routes.ts";
import { addCatalogRoutes } from "../catalog/catalog-routes.ts";
import { addPermissionRoutes } from "../permissions/permission-routes.ts";
import { addSessionRoutes } from "../sessions/session-routes.ts";
import { addTranscriptRoutes } from "../transcript/transcript-routes.ts";
import { addTurnRoutes } from "../turns/turn-routes.ts";
import { addWorkspaceRoutes } from "../workspaces/workspace-routes.ts";
import { addAboutRoutes } from "./about-routes.ts";
import { type Api, createApi } from "./api.ts";

export const routes: Api = createApi();

addAboutRoutes(routes);
addWorkspaceRoutes(routes);
addSessionRoutes(routes);
addCatalogRoutes(routes);
addTurnRoutes(routes);
addPermissionRoutes(routes);
addTranscriptRoutes(routes);
addBindingRoutes(routes);
addAttributionRoutes(routes);
addAutomationRoutes(routes);
