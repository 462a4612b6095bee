import { isoTime } from "@homeward/base";
import { expect, test } from "vitest";
import { byRecency, followersIn, mergeSnapshot } from "./follower.ts";

const prs = [{ number: 7, url: "https://github.com/acme/widgets/pull/7" }];

test("a complete answer replaces all that was known", () => {
  expect(mergeSnapshot([{ sessionId: "a", prs }], { bindings: [], partial: false })).toEqual([]);
});

test("a partial answer keeps a session that it leaves out, but not as busy", () => {
  const known = [{ sessionId: "a", prs, busy: true }];
  expect(mergeSnapshot(known, { bindings: [], partial: true })).toEqual([{ sessionId: "a", prs }]);
});

test("a tombstone unbinds even in a partial answer, and the binding does not come back", () => {
  const tombstone = { bindings: [{ sessionId: "a", prs: [] }], partial: true };
  const known = mergeSnapshot([{ sessionId: "a", prs }], tombstone);
  expect(known).toEqual(tombstone.bindings);
  expect(mergeSnapshot(known, { bindings: [], partial: true })).toEqual([]);
});

test("under a lasting partial answer, only the 1,024 most recently active are kept", () => {
  const known = Array.from({ length: 1030 }, (_, index) => ({
    sessionId: String(index),
    updatedAt: isoTime(index),
    prs,
  }));
  const kept = mergeSnapshot(known, { bindings: [], partial: true });
  expect([kept.length, kept.at(-1)?.sessionId]).toEqual([1024, "6"]);
});

test.each(["channel", "agent", "agent-host"])(
  "a session of the type %s follows nothing",
  (sourceType) => {
    expect(followersIn("daemon", { sessionId: "a", sourceType, prs })).toEqual([]);
  },
);

test("a link that is no pull request's is passed over, and the others are followed", () => {
  const row = { sessionId: "a", prs: [{ number: 3, url: "https://example.com/3" }, ...prs] };
  expect(followersIn("daemon", row)).toMatchObject([{ url: prs[0].url }]);
});

test("the last active comes first, then the last bound, then the lowest id", () => {
  const ranked = [
    { sessionId: "e", activeAtMs: 2 },
    { sessionId: "d", activeAtMs: 1, boundAtMs: 9 },
    { sessionId: "c", activeAtMs: 1, boundAtMs: 8 },
    { sessionId: "a", activeAtMs: 1 },
    { sessionId: "b", activeAtMs: 1 },
  ];
  expect([ranked.toSorted(byRecency), ranked.toReversed().sort(byRecency)]).toEqual([
    ranked,
    ranked,
  ]);
});
