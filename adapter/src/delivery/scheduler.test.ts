import { SECOND_MS } from "@homeward/base";
import { createTestClock, settle } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { allEnded, createScheduler, createSlots } from "./scheduler.ts";

function begin() {
  const clock = createTestClock();
  const errors = [];
  const scheduler = createScheduler(clock, { error: ({ error }) => errors.push(error) });
  const startMs = clock.now();
  /** Each piece of work that has begun, by its name and the second of its beginning. */
  const begun: string[] = [];
  const work = (name, seconds, fault?) => () => {
    begun.push(`${name}@${(clock.now() - startMs) / SECOND_MS}`);
    return new Promise((resolve, reject) =>
      clock.after(seconds * SECOND_MS, () => (fault ? reject(new Error(fault)) : resolve(name))),
    );
  };
  const pass = (seconds) => clock.advance(seconds * SECOND_MS);
  return { clock, errors, scheduler, begun, work, pass };
}

test("a line's work runs in order, after a failure too, and holds up no other line", async () => {
  const { scheduler, begun, work, pass } = begin();
  scheduler.run("one", work("a", 2, "Broke.")).catch(() => {});
  const second = scheduler.run("one", work("b", 2));
  scheduler.run("two", work("c", 9));

  await pass(3);
  expect(scheduler.isRunning("one")).toBe(true);
  await pass(1);
  expect([begun, await second]).toEqual([["a@0", "c@0", "b@2"], "b"]);
  expect(scheduler.isRunning("one")).toBe(false);
});

test("to join a busy line is only to wait for it", async () => {
  const { scheduler, begun, work, pass } = begin();
  scheduler.join("line", work("a", 2));
  scheduler.join("line", work("b", 2)).then(work("after", 0));
  await pass(9);
  expect(begun).toEqual(["a@0", "after@2"]);
});

test("a pass is repeated after a rest, which a wish cuts short", async () => {
  const { scheduler, begun, work, pass } = begin();
  const wish = scheduler.repeat(work("pass", 2), { everyMs: () => 5 * SECOND_MS });
  await pass(8);
  wish();
  await pass(5);
  wish();
  await pass(8);
  expect(begun).toEqual(["pass@0", "pass@7", "pass@9", "pass@13", "pass@20"]);
});

test("passes that may overlap keep their rhythm, however long each takes", async () => {
  const { scheduler, begun, work, pass } = begin();
  const wish = scheduler.repeat(work("pass", 7), { everyMs: () => 5 * SECOND_MS, overlaps: true });
  await pass(11);
  wish();
  await pass(0);
  expect(begun).toEqual(["pass@0", "pass@5", "pass@10", "pass@11"]);
});

test("a pass that throws is logged, and is tried again after ten seconds at least", async () => {
  const { scheduler, begun, errors, work, pass } = begin();
  scheduler.repeat(work("pass", 1, "Broke."), { everyMs: () => SECOND_MS });
  await pass(11);
  expect([begun, errors]).toEqual([["pass@0", "pass@11"], ["Broke."]]);
});

test("a stop cancels every timer, and waits for all work, even what begins meanwhile", async () => {
  const { clock, scheduler, begun, work, pass } = begin();
  scheduler.after(SECOND_MS, work("timer", 0));
  scheduler.run("one", work("a", 2)).then(() => scheduler.run("two", work("b", 2)));
  scheduler.run("three", work("c", 3));
  expect(scheduler.isStopped()).toBe(false);

  scheduler.stop().then(work("stopped", 0));
  scheduler.after(SECOND_MS, work("late", 0))();
  scheduler.after(SECOND_MS, work("later", 0));
  await pass(9);
  expect(begun).toEqual(["a@0", "c@0", "b@2", "stopped@4"]);
  expect([scheduler.isStopped(), clock.timerCount()]).toEqual([true, 0]);
});

test("a slow call gives up its slot, and still has its result", async () => {
  const { clock, begun, work, pass } = begin();
  const slot = createSlots(clock, 1, 2 * SECOND_MS);
  const results = Promise.all([slot(work("slow", 9)), slot(work("a", 1)), slot(work("b", 1))]);
  await settle();
  await pass(9);
  expect(begun).toEqual(["slow@0", "a@2", "b@3"]);
  expect(await results).toEqual(["slow", "a", "b"]);
});

test("a failure among several is reported when the rest have ended", async () => {
  const { begun, work, pass } = begin();
  allEnded([work("a", 3)(), work("b", 1, "Broke.")()]).catch((error) => work(error.message, 0)());
  await pass(9);
  expect(begun).toEqual(["a@0", "b@0", "Broke.@3"]);
});
