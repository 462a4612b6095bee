import * as fc from "fast-check";
import { expect, test } from "vitest";
import { printable, printableJson, printableLine } from "./printable.ts";
import { table } from "./table.ts";

const hostileText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(
      "\u001b",
      "[2J",
      "]0;",
      "\u0007",
      "\r",
      "\n",
      "\u009b",
      "\b",
      "\u202e",
      "\u007f",
    ),
    fc.string({ unit: "binary", maxLength: 2 }),
  ),
});

test("no text keeps a control character but tab and line feed", async () => {
  await fc.assert(
    fc.property(hostileText, (text) => {
      expect(printable(text).replace(/[\t\n]/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(printableLine(text)).not.toMatch(/\p{Cc}/u);
    }),
    { seed: 1 },
  );
});

test("JSON has no raw control character, and parses back to the same text", async () => {
  await fc.assert(
    fc.property(hostileText, (text) => {
      expect(printableJson(text)).not.toMatch(/[\p{Cc}\u202e]/u);
      expect(JSON.parse(printableJson(text))).toBe(text);
    }),
    { seed: 1 },
  );
});

test("colour codes go, and the words stay", () => {
  expect(printable("\u001b[31mFAIL\u001b[0m 修复\r\n\tdone 👩‍💻")).toBe("FAIL 修复\n\tdone 👩‍💻");
});

test("columns align around wide characters, and a cell cannot start a line", () => {
  expect(
    table([
      ["修复", "one\ntwo"],
      ["a", "three"],
    ]),
  ).toEqual(["修复  one two", "a     three"]);
});
