import { admission } from "./admission.ts";
import { bindings } from "./bindings.ts";
import { githubCost } from "./github-cost.ts";
import { gitlabCost } from "./gitlab-cost.ts";
import { hook } from "./hook.ts";
import { memory } from "./memory.ts";
import { start } from "./start.ts";
import { steadiness } from "./steadiness.ts";
import { throughput } from "./throughput.ts";
import { webhook } from "./webhook.ts";

export const MEASURES = {
  admission,
  bindings,
  start,
  memory,
  throughput,
  "github-cost": githubCost,
  "gitlab-cost": gitlabCost,
  webhook,
  hook,
  steadiness,
};

export type MeasureName = keyof typeof MEASURES;
