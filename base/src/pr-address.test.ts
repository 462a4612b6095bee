import { expect, test } from "vitest";
import { parsePrUrl } from "./pr-address.ts";

test.each([
  "https://github.com/acme/widgets/pull/7",
  "HTTP://WWW.GitHub.com/Acme/Widgets/pull/7/files?w=1#diff",
  "  https://github.com/acme/widgets/pull/7/  ",
])("%s is acme/widgets#7", (url) => {
  expect(parsePrUrl(url)).toEqual({ host: "github.com", repository: "acme/widgets", number: 7 });
});

test.each([
  "javascript://github.com/acme/widgets/pull/7",
  "https://github.com/acme/widgets/issues/7",
  "https://github.com/acme/widgets/pull/07",
  "https://github.com/acme/widgets/pull/7x",
  "https://gitlab.com/acme/widgets/-/merge_requests/7",
])("%s has no address", (url) => {
  expect(parsePrUrl(url)).toBeUndefined();
});
