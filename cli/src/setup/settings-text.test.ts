import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { addHooks, hasHooks, removeHooks } from "./settings-text.ts";

const ours = {
  type: "command",
  command: "exec '/home/me/hooks/homeward-hook' claude report",
} as const;
const theirs = { type: "command", command: "say done" };
const WANTED = { Stop: [{ hooks: [ours] }], SessionEnd: [{ hooks: [ours] }, { hooks: [ours] }] };

test("whatever else the settings hold is there after the hooks have come and gone", async () => {
  const groups = fc.array(fc.constant({ hooks: [theirs] }), { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "PreToolUse"), groups, { minKeys: 1 });
  const settings = fc.record(
    { model: fc.string(), env: fc.dictionary(fc.constantFrom("A", "B"), fc.string()), hooks },
    { requiredKeys: [] },
  );
  const property = fc.property(settings, fc.constantFrom(0, 2, 4, "\t"), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    const added = addHooks(text, WANTED);
    expect([hasHooks(text, WANTED), hasHooks(added, WANTED)]).toEqual([false, true]);
    expect(JSON.parse(removeHooks(added))).toEqual(JSON.parse(text));
  });
  await fc.assert(property, { seed: 14 });
});

test("comments, a byte-order mark and CRLF stay", () => {
  const text = '\uFEFF{\r\n\t// Mine.\r\n\t"theme": "dark"\r\n}\r\n';
  const added = addHooks(text, WANTED);
  expect(added).toMatch(/^\uFEFF\{\r\n\t\/\/ Mine.\r\n\t"theme": "dark",\r\n\t"hooks"/);
  expect(added).not.toMatch(/[^\r]\n/);
  expect(removeHooks(added)).toBe(text);
});

test.each([
  '{\n  "allow": ["a", "b"] // Mine.\n}\n',
  '{\n  "a": 1\n  // "b": 2\n}\n',
  '{\n  "hooks": {\n    // "Stop": []\n  }\n}\n',
  '{\n  "hooks": {},\n  "hooks": {\n    "Stop": [\n      {} // Mine.\n    ]\n  }\n}\n',
])("every line of %j stays as it was, but for a comma", (text) => {
  const added = addHooks(text, WANTED);
  expect(hasHooks(added, WANTED)).toBe(true);
  const linesOf = (some: string) => some.replaceAll(",", "").split("\n");
  expect(linesOf(added)).toEqual(expect.arrayContaining(linesOf(text)));
  expect(removeHooks(added)).toBe(text);
});

test("the hooks come out of a file that was changed since, and its comments do not", () => {
  const hooks = `"hooks": ${JSON.stringify(WANTED)}`;
  expect(removeHooks(`{\n  ${hooks},\n  // Mine.\n  "a": 1\n}`)).toBe('{\n  // Mine.\n  "a": 1\n}');
  expect(parse(removeHooks(`{"a": 1, // Mine.\n${hooks}}`))).toEqual({ a: 1 });
  const oneLine = JSON.stringify({ hooks: { Stop: [{ hooks: [theirs] }, { hooks: [ours] }] } });
  expect(removeHooks(oneLine)).toBe(JSON.stringify({ hooks: { Stop: [{ hooks: [theirs] }] } }));
});

test("a hook that the user has put in a group of ours stays", () => {
  const text = JSON.stringify({ hooks: { Stop: [{ hooks: [ours, theirs] }] } });
  expect(parse(removeHooks(text))).toEqual({ hooks: { Stop: [{ hooks: [theirs] }] } });
});

test.each([
  ['{\n"a": 1,,\n}', "on line 2"],
  ["[]", "not an object"],
  ['{"hooks": []}', "not an object"],
  ['{"hooks": {"Stop": "x"}}', "hooks for Stop are not a list"],
])("%j is refused", (text, fault) => {
  expect(() => addHooks(text, WANTED)).toThrow(fault);
});
