import { expect, test } from "vitest";
import { extractMarkers } from "./markers.ts";

test("markers leave the reply, each file once", () => {
  expect(extractMarkers("See:\r\n[IMAGE: a b.png ]\r\n[FILE:/w/log.txt] [FILE: a b.png]")).toEqual({
    text: "See:",
    markers: [
      { kind: "image", path: "a b.png" },
      { kind: "file", path: "/w/log.txt" },
    ],
  });
});

test.each([
  "Write `[FILE: a.txt]` for that.",
  "```\n[FILE: a.txt]\n```",
  "~~~md\nnever closed\n[FILE: a.txt]",
  "[FILE: a.txt](https://example.com)",
  "[FILE: ]",
])("%j has no marker", (text) => {
  expect(extractMarkers(text)).toEqual({ text, markers: [] });
});

test("markers past the fifth stay as text", () => {
  const { text, markers } = extractMarkers([..."abcdef"].map((name) => `[FILE: ${name}]`).join(""));
  expect([text, markers.length]).toEqual(["[FILE: f]", 5]);
});
