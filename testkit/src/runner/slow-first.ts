import { BaseSequencer, type TestSpecification } from "vitest/node";

/** A new machine knows no durations, and one of these started last would run on alone. */
const SLOW = [/judge\/(our|qwen)-daemon\./, /package\.real\./, /e2e\/src\/commands\//];

export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number =>
      [...SLOW, /./].findIndex((pattern) => pattern.test(moduleId));
    return (await super.sort(files)).sort((first, second) => rank(first) - rank(second));
  }
}
