import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { counted, quoteForShell } from "./words.ts";

test("only one of a thing is singular, and thousands are grouped", () => {
  expect([0, 1, 2400].map((count) => counted(count, "event"))).toEqual([
    "0 events",
    "1 event",
    "2,400 events",
  ]);
});

test("a shell reads each quoted word back as it was", () => {
  const words = ["/opt/node", "", "two words", "it's", "$HOME", "~", "*", "a\nb", "A=b", "#1"];
  const script = `printf '%s\\0' ${words.map(quoteForShell).join(" ")}`;
  const printed = execFileSync("/bin/sh", ["-c", script], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});
