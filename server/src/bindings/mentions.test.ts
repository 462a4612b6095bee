import { expect, test } from "vitest";
import { reviewMention, verifiesBranchPr, worktreeMention } from "./mentions.ts";

const url = "https://github.com/acme/widgets/pull/12";

test.each([
  "/review 12",
  "/review #12",
  "/review pull/12",
  "\uFEFF  /Review\t12, the tests above all\r\n",
  "/verify-pr 12",
])("%j names this repository's PR 12", (typed) => {
  expect(reviewMention(typed)).toEqual({ number: 12, source: "review" });
});

test.each([`/review ${url}`, `/review --comment ${url}/files#diff`, `/verify-pr <${url}>.`])(
  "%j names the PR at that URL",
  (typed) => {
    expect(reviewMention(typed)).toEqual({ number: 12, url, source: "review" });
  },
);

test.each([
  "/review",
  "/review 0",
  "/review 012",
  "/review 12.ts",
  "/review 12-factor",
  "/review 1234567890",
  "/review\n12",
  "/reviewer 12",
  "please /review 12",
  "A comment said:\n/review 12",
  "/review https://github.com/acme/widgets/issues/12",
])("%j names no PR", (typed) => {
  expect(reviewMention(typed)).toBeUndefined();
});

test("only a bare /verify-pr means the branch's PR", () => {
  expect(["/verify-pr ", "/verify-pr 12", "/review"].map(verifiesBranchPr)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a worktree names a PR by its slug or its branch, with no leading zero", () => {
  expect(worktreeMention({ slug: "pr-7" })).toEqual({ number: 7, source: "worktree" });
  expect(worktreeMention({ slug: "other", branch: "worktree-pr-8" })?.number).toBe(8);
  expect(worktreeMention({ slug: "pr-07", branch: "pr-7" })).toBeUndefined();
  expect(worktreeMention({ slug: "pr-7-fix", branch: "worktree-pr-0" })).toBeUndefined();
});
