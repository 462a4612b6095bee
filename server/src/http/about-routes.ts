import {
  getCapabilitiesRoute,
  getHealthRoute,
  getOpenapiYamlRoute,
  readContract,
} from "@homeward/openapi";
import type { Api } from "./api.ts";

const FEATURES = [
  "pr_bindings",
  "prompt_idempotency",
  "session_turn_status",
  "durable",
  "comment_attribution",
  "agents",
];

export function addAboutRoutes(api: Api): void {
  api.openapi(getHealthRoute, (c) => c.json({ status: "ok" as const }, 200));

  api.openapi(getCapabilitiesRoute, (c) =>
    c.json({ v: 1, features: [...FEATURES, ...c.env.hooks.features, ...c.env.features] }, 200),
  );

  api.openapi(getOpenapiYamlRoute, (c) =>
    c.body(readContract(), 200, { "Content-Type": "application/yaml; charset=utf-8" }),
  );
}
