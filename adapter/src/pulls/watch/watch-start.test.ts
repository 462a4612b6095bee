import { DAY_MS, HOUR_MS, MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import type { Watch } from "../inbox/watch-store.ts";
import { nextWatch } from "./watch-start.ts";

const NOW = 100 * DAY_MS;
const NAME = { repository: "acme/widgets", number: 7 };

function sight(boundAt: (number | undefined)[], watch?: Watch, previousSnapshotMs?: number) {
  const followers = boundAt.map((boundAtMs) => ({ boundAtMs }));
  return nextWatch(NAME, watch, { followers, nowMs: NOW, previousSnapshotMs });
}

test("news counts from the earliest binding that is under a day old", () => {
  const watch = sight([NOW - 2 * DAY_MS, NOW - HOUR_MS, NOW - MINUTE_MS]);
  expect(watch).toMatchObject({ sinceMs: NOW - HOUR_MS, quiet: false });
});

test("a binding of a day or more starts now, in silence", () => {
  expect(sight([NOW - DAY_MS])).toMatchObject({ sinceMs: NOW, quiet: true });
});

test("a binding of unknown age is history in the first snapshot ever, and new in a later one", () => {
  expect(sight([undefined])).toMatchObject({ sinceMs: NOW, quiet: true });
  const later = sight([undefined], undefined, NOW - MINUTE_MS);
  expect(later).toMatchObject({ sinceMs: NOW - MINUTE_MS, quiet: false });
});

test("a daemon whose clock runs ahead of ours does not make us miss the first comments", () => {
  expect(sight([NOW + HOUR_MS])).toMatchObject({ sinceMs: NOW, quiet: false });
});

test("a binding that comes back carries on where it was, and a new one starts over", () => {
  const ended = { ...sight([NOW - HOUR_MS])!, subjectId: 1, endedMs: NOW - 30 * MINUTE_MS };
  expect(sight([NOW - HOUR_MS], ended)).toEqual({ ...ended, endedMs: null });
  expect(sight([NOW - MINUTE_MS], ended)).toMatchObject({
    subjectId: null,
    sinceMs: NOW - MINUTE_MS,
  });
});
