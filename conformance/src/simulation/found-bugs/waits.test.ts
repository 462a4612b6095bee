import { expect, test } from "vitest";
import { bind, comment, play, poll } from "./story.fixture.ts";

test("a secondary limit is waited out even when the spent quota resets sooner", async () => {
  const limits = ["quota", "unannounced"].map((form) => ({ do: "limit", form, minutes: 1 }));
  // The second bind only passes time, so that the last poll comes just before the reset.
  const steps = [bind(0), bind(0), poll, comment, ...limits, poll, { do: "webhook", age: 0 }];
  expect(await play({}, steps)).toContain("403 wait until");
});
