import * as fc from "fast-check";
import { expect, test } from "vitest";
import { shrink } from "./shrink.ts";
import { historiesOf } from "./step.ts";

test("a history shrinks to the steps and the options that its failure needs", async () => {
  const [noise] = await fc.sample(historiesOf("core"), { seed: 1, numRuns: 1 });
  const needed = { do: "prompt", session: "b", agent: "asks" };
  const steps = noise
    .toSpliced(9, 0, { ...needed, key: 3, text: "odd" })
    .concat({ do: "close", session: "b" });
  const fails = async (candidate) =>
    candidate.some(({ agent }) => agent === "asks") && candidate.at(-1).do === "close";

  expect(await shrink(steps, fails)).toEqual([needed, { do: "close", session: "b" }]);
});

test("a thousand histories hold over 200 kills, and a profile's hold no later one's steps", async () => {
  const stepsOf = async (profile, numRuns) =>
    (await fc.sample(historiesOf(profile), { seed: 1, numRuns })).flat();
  const kills = (await stepsOf("durable", 1000)).filter(
    (step) => step.do === "kill" && !step.gently,
  );
  expect(kills.length).toBeGreaterThan(200);

  const kindsOf = async (profile) => new Set((await stepsOf(profile, 50)).map((step) => step.do));
  const [core, sessions, durable] = [
    await kindsOf("core"),
    await kindsOf("sessions"),
    await kindsOf("durable"),
  ];
  expect(sessions.difference(core)).toEqual(
    new Set(["permit", "close", "unarchive", "delete", "replay"]),
  );
  expect(durable.difference(sessions)).toEqual(new Set(["settle"]));
});
