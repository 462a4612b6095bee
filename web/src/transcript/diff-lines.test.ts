import { expect, test } from "vitest";
import { diffLines } from "./diff-lines.ts";

const file = (word: string) => Array.from({ length: 800 }, (_, n) => `${word} ${n}`).join("\n");

test("a small edit of a large file is its changed lines, with a little around them", () => {
  const lines = diffLines({ path: "a", before: file("x"), after: file("x").replace("x 400", "y") });
  expect(lines.join("|")).toBe(
    "@@ -398 +398 @@| x 397| x 398| x 399|-x 400|+y| x 401| x 402| x 403",
  );
});

test("a rewrite that is too large to compare loses no line", () => {
  expect(diffLines({ path: "a", before: file("x"), after: file("y") })).toHaveLength(1600);
});
