import { expect, test } from "vitest";
import { USUAL_SET_UP } from "./scenario/scenario.ts";
import { scenarioOf } from "./seeds.ts";
import { shrink } from "./shrink.ts";

test("a scenario shrinks to the steps and the choices that its failure needs", async () => {
  const { steps } = await scenarioOf(1);
  const [first, second] = [{ do: "first" }, { do: "second" }];
  const setUp = { ...USUAL_SET_UP, daemons: 2, token: "contributor" };
  const scenario = { setUp, steps: [...steps, first, ...steps, second, ...steps] };

  const smallest = await shrink(
    scenario,
    async (each) =>
      each.setUp.daemons === 2 && [first, second].every((one) => each.steps.includes(one)),
  );

  expect(smallest).toEqual({ setUp: { ...USUAL_SET_UP, daemons: 2 }, steps: [first, second] });
});
