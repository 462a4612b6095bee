import { expect, test } from "vitest";
import { judgeChannel, sortFaults } from "./verdict.ts";

test("each fault on the list is in one panel, even if it was dismissed or its kind is new", () => {
  const items = [
    { id: "token", kind: "setup", channel: "github" },
    { id: "agent", kind: "setup" },
    { id: "partial", kind: "daemon" },
    { id: "stranger", kind: "sender", channel: "github" },
    { id: "novel", kind: "novel" },
  ];
  const dismissed = [{ id: "polls", kind: "channel", channel: "github" }];
  const { ofChannel, ofBindings, others } = sortFaults({ items, dismissed });
  expect([ofChannel("github"), ofBindings, others].map((all) => all.map(({ id }) => id))).toEqual([
    ["token", "polls"],
    ["partial"],
    ["agent", "novel"],
  ]);
});

test.each([
  [{}, [], "unknown"],
  [{ lastPollAt: "now" }, [], "fine"],
  [{ lastPollAt: "now", problems: ["502"] }, [], "troubled"],
  [{ lastPollAt: "now", limitedUntil: "later" }, [], "troubled"],
  [{ lastPollAt: "long ago" }, [{ cause: "Its polls hang." }], "troubled"],
])("a channel with %j and the faults %j is %s", (fields, faults, verdict) => {
  expect(judgeChannel({ problems: [], ...fields }, faults)).toBe(verdict);
});
