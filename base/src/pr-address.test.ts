import { expect, test } from "vitest";
import { findPrLinks, hostOf, isPrOfAny, parsePrLink, parsePrUrl } from "./pr-address.ts";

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
  "https://github.com/acme/widgets/pulls/7",
  "https://api.github.com/repos/acme/widgets/pulls/7",
  "https://git.example.com/api/v1/repos/acme/widgets/pulls/7",
  "https://git.example.com/acme/widgets/pulls/new/7",
  "https://gitlab.com/acme/widgets/-/merge_requests/new?merge_request%5Bsource_branch%5D=7",
  "https://gitlab.com/acme/widgets/-/tree/main/merge_requests/7",
  "https://gitlab.com/widgets/-/merge_requests/7",
  "https://gitlab.com/api/v4/projects/5/merge_requests/7",
])("%s has no address", (url) => {
  expect(parsePrUrl(url)).toBeUndefined();
});

test.each([
  ["https://git.example.com", "/acme/widgets/pulls/7", "git.example.com"],
  ["http://127.0.0.1:3000", "/Acme/Widgets/pulls/7", "127.0.0.1:3000"],
  ["https://example.com/Tools/git/", "acme/widgets/pulls/7", "example.com/tools/git"],
])("a Gitea at %s is a host of its own", (server, path, host) => {
  expect(hostOf(server)).toBe(host);
  expect(parsePrLink(`${server}${path}/files?style=split#issuecomment-3`)).toEqual({
    forge: "gitea",
    address: { host, repository: "acme/widgets", number: 7 },
    page: server + path,
  });
});

test.each([
  "https://gitlab.com/acme/tools/widgets/-/merge_requests/7",
  "https://GitLab.com/Acme/Tools/Widgets/-/merge_requests/7/diffs?commit_id=1#note_3",
  "https://gitlab.com/acme/tools/widgets/merge_requests/7",
])("%s is in a subgroup", (url) => {
  expect(parsePrLink(url)).toMatchObject({
    forge: "gitlab",
    address: { host: "gitlab.com", repository: "acme/tools/widgets", number: 7 },
  });
  const entries = ["Acme/*", "acme/tools/*", "acme/tools/widgets", "acme/tools", "acm/*"];
  expect(entries.filter((entry) => isPrOfAny([entry], url))).toEqual(entries.slice(0, 3));
});

test("links are found in prose, in Markdown and in what git prints", () => {
  const text = `See https://github.com/a/b/pull/1.diff, [https://example.com/a/b/pulls/2](x) or https://example.com/3.
remote:   https://gitlab.com/a/b/c/-/merge_requests/4        `;

  expect(findPrLinks(text).map(({ page }) => page)).toEqual([
    "https://github.com/a/b/pull/1",
    "https://example.com/a/b/pulls/2",
    "https://gitlab.com/a/b/c/-/merge_requests/4",
  ]);
});
