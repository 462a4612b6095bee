import { expect, test } from "vitest";
import { labelOf } from "./label.ts";

test.each([
  ["an ordinary name", "Maintainer", "42", "[Maintainer · fix]"],
  ["a name that forges a label", "a · prod] [b", "42", "[a prod b · fix]"],
  ["a name with line breaks and reordering marks", "a\n\u202eb\u0007", "42", "[a b · fix]"],
  ["an emoji made of several", "👩‍💻", "42", "[👩‍💻 · fix]"],
  ["a very long name", "語".repeat(40), "42", `[${"語".repeat(31)}… · fix]`],
  ["a name with nothing to see", "\u200b\u200d", "42", "[42 · fix]"],
  ["no usable name or id", "", "[]", "[unknown · fix]"],
])("in a group, %s gives a label of one plain line", (_, name, id, label) => {
  expect(labelOf("fix", { sender: { id, name } })).toBe(label);
});
