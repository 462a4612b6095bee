import * as fc from "fast-check";
import { expect, test } from "vitest";
import { escapeSparingly } from "./escape-sparingly.ts";
import { shownMarkdown } from "./markdown.fixture.ts";

const withoutSpace = (text: string) => text.replace(/\s/g, "");

test("a reader sees every character of an escaped text", () => {
  const piece = fc.constantFrom(..."\\`*_[]()~|#+=-.!<>&:1a语", " a", "\n", "&lt;", "<b>");
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  const isShown = (raw: string) =>
    withoutSpace(shownMarkdown(escapeSparingly(raw))) === withoutSpace(raw);
  fc.assert(fc.property(text, isShown), { seed: 1, numRuns: 500 });
});

test("a command and a link need no backslash", () => {
  const text = "/approve req-1 (once) at https://example.com/my_repo/pull/7#top.";
  expect(escapeSparingly(text)).toBe(text);
});
