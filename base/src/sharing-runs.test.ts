import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { sharingRuns } from "./sharing-runs.ts";

test("all who ask while a run is under way share the one after it, even if that run fails", async () => {
  const runs: PromiseWithResolvers<string>[] = [];
  const ask = sharingRuns(() => {
    runs.push(Promise.withResolvers());
    return runs.at(-1)!.promise;
  });
  const [first, ...later] = [ask().catch(String), ask(), ask()];
  expect(runs).toHaveLength(1);

  runs[0]!.reject("broken");
  await setImmediate();
  runs[1]!.resolve("second");
  expect(await Promise.all([first, ...later])).toEqual(["broken", "second", "second"]);

  ask();
  expect(runs).toHaveLength(3);
});
