import { defineConfig } from "vitest/config";

/** A test that needs an outside program. Only `npm run test:real` runs these. */
const REAL = "*/src/**/*.real.test.ts";

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["*/src/**/*.test.ts"], exclude: [REAL] } },
      { extends: true, test: { name: "real", include: [REAL] } },
    ],
    // No test measures speed. The limits only end a test that hangs, even on a crowded machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
