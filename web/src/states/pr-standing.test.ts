import { expect, test } from "vitest";
import { judgeStanding, leadingPr, numberOf } from "./pr-standing.ts";

const GREEN = { state: "open", ci: "passing", seenAt: "look" };

test.each([
  ["one that nobody has read", undefined, undefined, { state: "unknown" }],
  ["one that does not exist", "open", { unreadable: "Not found." }, { state: "unknown" }],
  ["one that can no longer be read", "open", { ...GREEN, unreadable: "No." }, { state: "unknown" }],
  ["one just opened", "open", undefined, { state: "open", asOf: "binding" }],
  ["one just seen", undefined, GREEN, { state: "open", ci: "passing" }],
  ["one with no CI", undefined, { ...GREEN, ci: "none" }, { state: "open" }],
  ["one reopened", "closed", GREEN, { state: "open", ci: "passing" }],
  ["an outage", "open", { ...GREEN, stale: true }, { state: "open", ci: "passing", asOf: "look" }],
  ["a look of unknown age", "open", { state: "open", stale: true }, { state: "unknown" }],
  ["one merged, then archived", "open", { state: "merged", stale: true }, { state: "merged" }],
  ["one closed, then archived", "open", { state: "closed", stale: true }, { state: "closed" }],
  ["one closed since the last look", "closed", { ...GREEN, stale: true }, { state: "closed" }],
])("%s is shown for what is known of it", (_, state, seen, standing) => {
  expect(judgeStanding({ state, boundAt: "binding" }, seen)).toEqual(standing);
});

test("a badge shows a failing pull request before a newer one, and an open one before one that ended", () => {
  const standings = [
    { state: "open", ci: "failing" },
    { state: "open" },
    { state: "open" },
    { state: "unknown" },
    { state: "closed" },
    { state: "merged" },
  ];
  const leadOf = (indexes: number[]) => leadingPr(indexes, (index) => standings[index]);
  expect([[0, 1, 4], [1, 2, 3], [3, 4], [4, 5], []].map(leadOf)).toEqual([0, 2, 3, 5, undefined]);
});

test("a number is written as its forge writes it", () => {
  const paths = ["a/b/pull/12", "a/b/pulls/12", "a/b/c/-/merge_requests/12", "a/b/codereview/12"];
  const numbers = paths.map((path) => numberOf({ number: 12, url: `https://forge.test/${path}` }));
  expect(numbers).toEqual(["#12", "#12", "!12", "#12"]);
});
