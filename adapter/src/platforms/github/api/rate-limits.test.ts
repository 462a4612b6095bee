import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { restAfterPollMs } from "./rate-limits.ts";

function rest(remaining: number, prs: number, resetAtMs = HOUR_MS) {
  return restAfterPollMs(
    { resource: "graphql", limit: 5000, remaining, resetAtMs },
    Math.ceil(prs / 40),
    0,
  );
}

test("polls keep their interval while over half of the quota is left", () => {
  expect(rest(2501, 1000)).toBe(0);
});

test("what is left above the agents' fifth is spread over the time to the reset", () => {
  expect(rest(1250, 1000)).toBe(6 * MINUTE_MS);
});

test("the agents' fifth is not touched before the reset", () => {
  expect(rest(900, 1, 20 * MINUTE_MS)).toBe(20 * MINUTE_MS);
});

test("a clock that was set back does not stop polling for more than an hour", () => {
  expect(rest(0, 1, 1000 * HOUR_MS)).toBe(HOUR_MS);
});
