import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { noSkips } from "./testkit/src/runner/no-skips.ts";
import { SlowFirst } from "./testkit/src/runner/slow-first.ts";

/** A test that needs an outside program. Only `npm run test:real` runs these. */
const REAL = "*/src/**/*.real.test.ts";

// The tests start hundreds of processes from source, and each would strip and compile it anew.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, "node_modules/.cache/compiled");

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["*/src/**/*.test.ts", "scripts/*.test.ts"],
          exclude: [REAL],
          // Files share a worker's modules, which take longer to load than most files take to run.
          isolate: false,
        },
      },
      { extends: true, test: { name: "real", include: [REAL] } },
    ],
    restoreMocks: true,
    unstubEnvs: true,
    // One more than there are cores, because some tests mostly wait for other processes.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    reporters: process.env.CI ? ["default", noSkips] : ["default"],
    // No test measures speed. The limits only end a test that hangs, even on a crowded machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
