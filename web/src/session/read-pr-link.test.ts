import { expect, test } from "vitest";
import { readPrLink } from "./read-pr-link.ts";

test.each([
  [
    " HTTPS://GitHub.com/acme/widgets/pull/12/files?w=1#r3\r\n",
    "https://github.com/acme/widgets/pull/12",
  ],
  [
    "https://me:secret@git.example/acme/widgets/pulls/12",
    "https://git.example/acme/widgets/pulls/12",
  ],
  [
    "https://git.example/a/b/-/merge_requests/12/diffs",
    "https://git.example/a/b/-/merge_requests/12",
  ],
])("%j is pull request 12", (pasted, url) => {
  expect(readPrLink(pasted)).toEqual({ number: 12, url });
});

test.each([
  "12",
  "https://github.com/acme/widgets/issues/12",
  "https://github.com/acme/widgets/pull/0",
  "https://github.com/acme/widgets/pull/12x",
  "javascript://github.com/acme/widgets/pull/12",
])("%j is no pull request's link", (pasted) => {
  expect(readPrLink(pasted)).toBeUndefined();
});
