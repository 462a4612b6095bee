import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { isDue, judgeSetback, type Retry, type Setback } from "./retry.ts";

/** When it gives up, if every try meets the same setback. */
function givesUpAt(setback: Omit<Setback, "reason">, gapMs: number) {
  let retry: Retry | undefined;
  for (let now = 0; ; now += gapMs) {
    const verdict = judgeSetback(retry, { ...setback, reason: "No." }, now);
    if (verdict.next === "give-up") return now;
    retry = verdict.retry;
  }
}

test("the third failure is the last", () => {
  expect(givesUpAt({ kind: "failure" }, MINUTE_MS)).toBe(2 * MINUTE_MS);
});

test.each([5 * SECOND_MS, MINUTE_MS, 30 * MINUTE_MS])(
  "backpressure lasts four hours at a try every %i ms",
  (everyMs) => {
    expect(givesUpAt({ kind: "backpressure", everyMs }, everyMs)).toBe(4 * HOUR_MS);
  },
);

test("a day in which we did not try counts as five minutes", () => {
  expect(givesUpAt({ kind: "backpressure" }, DAY_MS)).toBe(48 * DAY_MS);
});

test("a wait ends on time, or when the clock is set back before its start", () => {
  const wait = { triedAtMs: 100, notBeforeMs: 200 };
  expect([99, 100, 199, 200].map((now) => isDue(wait, now))).toEqual([true, false, false, true]);
});

test.each([
  [undefined, 5 * SECOND_MS],
  [MINUTE_MS, MINUTE_MS],
])("asked to wait %s ms, the next try is %i ms away", (retryAfterMs, waitMs) => {
  const verdict = judgeSetback(undefined, { kind: "failure", reason: "No.", retryAfterMs }, 100);
  expect(verdict).toMatchObject({ next: "retry", retry: { notBeforeMs: 100 + waitMs } });
  expect(isDue(undefined, 0)).toBe(true);
});

test.each([
  [{ attempts: 2, waitedMs: 0 }, /three attempts: No\.$/],
  [{ attempts: 0, waitedMs: 4 * HOUR_MS }, /four hours of trying: No\.$/],
])("giving up names the limit and the last setback", (spent, reason) => {
  const before = { ...spent, triedAtMs: 0, notBeforeMs: 0 };
  expect(judgeSetback(before, { kind: "failure", reason: "No." }, 0).reason).toMatch(reason);
});
