// @ts-nocheck
import { monitorEventLoopDelay } from "node:perf_hooks";
import { createHarness } from "./harness/harness.ts";
import { whileBusy } from "./measures/zz-webhook.ts";

const s = (await whileBusy(createHarness({ quick: false, packageFolder: process.argv[2] }))).sort(
  (a, b) => a - b,
);
console.log(
  s.length,
  [0.1, 0.5, 0.9, 0.99].map((q) => s[Math.ceil(q * s.length) - 1] | 0),
);
process.exit(0);
