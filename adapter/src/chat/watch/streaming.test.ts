import { expect, test } from "vitest";
import type { Dialect } from "../outbox/dialect.ts";
import { extendSegment, type Segment } from "./streaming.ts";

const dialect: Dialect = {
  limit: { size: 20, unit: "characters" },
  escape: (text) => text,
  sentinel: "<no-reply/>",
};
const running = { message: { address: "chat" }, label: "[a]", promptId: "p" } as Parameters<
  typeof extendSegment
>[1];

/** The previews of pieces that arrive one at a time. `undefined` stands for a tool call. */
function previewsOf(...pieces: (string | undefined)[]) {
  let segment: Segment | undefined;
  return pieces.flatMap((text) => {
    const next = extendSegment(dialect, running, segment, [{ promptId: "p", text }]);
    segment = next.segment;
    return next.previews.map((preview) => `${preview.id} ${preview.text}`);
  });
}

test("each segment between tool calls is previewed apart, under the label", () => {
  expect(previewsOf("One", " two", undefined, "Three")).toEqual([
    "p.1 [a] One",
    "p.1 [a] One two",
    "p.2 [a] Three",
  ]);
});

test("text is held back for as long as it could be the sentinel", () => {
  expect(previewsOf(" ", "<no-", "reply/>")).toEqual([]);
  expect(previewsOf("<no", "t>")).toEqual(["p.1 [a] <not>"]);
});

test("a segment that outgrows a message is previewed no more", () => {
  expect(previewsOf("short", " and then far too long", "!")).toEqual(["p.1 [a] short"]);
});
