import { expect, test } from "vitest";
import { residentBytesUnder } from "./process-tree.ts";

test("a tree's memory is its root's, its children's and theirs, and no other process's", () => {
  const listing = `
      1     0  9000
     10     1   100
     11    10    20
     12    11     3
     13     1  5000
  `;
  expect(residentBytesUnder(10, listing)).toBe(123 * 1024);
});

test("a server that has died does not pass for one that needs no memory", () => {
  expect(() => residentBytesUnder(10, "1 0 9000")).toThrow(/has ended/);
});
