import type { Harness } from "../harness/harness.ts";
import { admission } from "./admission.ts";
import { bindings } from "./bindings.ts";
import { detection } from "./detection.ts";
import { githubCiCost, githubCost } from "./github-cost.ts";
import { gitlabCost } from "./gitlab-cost.ts";
import { hook } from "./hook.ts";
import { memory } from "./memory.ts";
import { start } from "./start.ts";
import { steadiness } from "./steadiness.ts";
import { throughput } from "./throughput.ts";
import { wakes } from "./wakes.ts";
import { webhook } from "./webhook.ts";

export const MEASURES = {
  admission,
  bindings,
  start,
  memory,
  throughput,
  detection,
  "github-cost": githubCost,
  "classic-token-cost": (harness: Harness) => githubCiCost(harness, "classic"),
  "fine-token-cost": (harness: Harness) => githubCiCost(harness, "fine-grained"),
  "gitlab-cost": gitlabCost,
  webhook,
  wakes,
  hook,
  steadiness,
};

export type MeasureName = keyof typeof MEASURES;
