import { defineConfig } from "vitest/config";

/** What judges Stryker's mutants: only the tests beside the mutated code, which take milliseconds. */
export default defineConfig({
  test: {
    include: [
      "adapter/src/pulls/watch/detect.test.ts",
      "adapter/src/pulls/deliver/route.test.ts",
      "adapter/src/delivery/*.test.ts",
      "server/src/turns/admission.test.ts",
    ],
  },
});
