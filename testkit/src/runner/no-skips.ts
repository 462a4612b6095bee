import type { Reporter, TestModule } from "vitest/node";

/** Fails the run if a test was skipped or left to do, since it would otherwise look like a pass. */
export const noSkips: Reporter = {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        console.error(
          `Skipped, which fails the run: ${module.relativeModuleId} > ${test.fullName}`,
        );
        process.exitCode = 1;
      }
    }
  },
};
