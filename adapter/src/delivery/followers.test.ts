import { isoTime, SECOND_MS } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { createFollowers } from "./followers.ts";

const prs = [{ number: 7, url: "https://github.com/acme/widgets/pull/7" }];
const row = (sessionId, activeAtMs = 0) => ({ sessionId, updatedAt: isoTime(activeAtMs), prs });
const listing = (bindings, more = {}) => ({
  outcome: "ok",
  value: { bindings, partial: false, ...more },
});
const DOWN = { outcome: "unavailable", message: "Refused." };

/** `answers` has each daemon's next answer. */
function begin(answers: object) {
  const clock = createTestClock();
  const asked: string[] = [];
  const bindings = async (daemon) => asked.push(daemon) && answers[daemon];
  const followers = createFollowers({ urls: Object.keys(answers), bindings }, clock);
  const names = ({ byNumber }) =>
    (byNumber.get(7) ?? []).map((one) => `${one.daemon}/${one.sessionId}`);
  return { clock, asked, followers, names, answers };
}

test("the sessions of all daemons are ranked together", async () => {
  const { followers, names, clock } = begin({
    a: listing([row("s", 1)]),
    b: listing([row("s", 2)]),
  });
  const snapshot = await followers.refresh();
  expect(names(snapshot)).toEqual(["b/s", "a/s"]);
  expect(snapshot).toMatchObject({
    complete: true,
    answered: true,
    causes: [],
    requestedAtMs: clock.now(),
  });
  expect(followers.latest()).toBe(snapshot);
});

test("an unchanged answer gives the very same map, and a changed one a new map", async () => {
  const { followers, names, answers } = begin({ a: listing([row("s")]) });
  const { byNumber } = await followers.refresh();
  expect((await followers.refresh()).byNumber).toBe(byNumber);
  answers.a = listing([row("t")]);
  expect(names(await followers.refresh())).toEqual(["a/t"]);
});

test("a daemon that fails keeps its followers, and no absence is proven meanwhile", async () => {
  const { followers, names, answers } = begin({ a: listing([row("s")]), b: listing([]) });
  await followers.refresh();
  answers.a = DOWN;
  const snapshot = await followers.refresh();
  expect(names(snapshot)).toEqual(["a/s"]);
  expect(snapshot).toMatchObject({
    complete: false,
    answered: true,
    causes: [expect.stringMatching(/at a: Refused/)],
  });

  answers.b = DOWN;
  expect(await followers.refresh()).toMatchObject({ answered: false });
});

test.each([
  ["A disk is gone.", /of a are partial: A disk is gone/],
  [undefined, /could not read all/],
])("a partial answer is no proof of absence, and says why: %s", async (partialReason, cause) => {
  const { followers } = begin({ a: listing([], { partial: true, partialReason }) });
  expect(await followers.refresh()).toMatchObject({
    complete: false,
    answered: true,
    causes: [expect.stringMatching(cause)],
  });
});

test("one of several daemons is waited for two seconds, and not asked again while it hangs", async () => {
  const { followers, names, clock, asked, answers } = begin({
    a: new Promise(() => {}),
    b: listing([row("s")]),
  });
  followers.refresh();
  await clock.advance(2 * SECOND_MS - 1);
  expect(followers.latest()).toBeUndefined();
  await clock.advance(1);
  expect(names(followers.latest())).toEqual(["b/s"]);

  expect((await followers.refresh()).causes).toEqual(["a is slow to list its bindings."]);
  answers.b = DOWN;
  expect((await followers.refresh()).answered).toBe(false);
  expect(asked).toEqual(["a", "b", "b", "b"]);
});

test("an only daemon is waited for as long as it takes", async () => {
  const { followers, clock } = begin({ a: new Promise(() => {}) });
  followers.refresh();
  await clock.advance(60 * SECOND_MS);
  expect(followers.latest()).toBeUndefined();
});

test("a session that is gone is forgotten on its own daemon, until that lists it again", async () => {
  const both = listing([row("s", 2), row("t", 1)]);
  const { followers, names, answers } = begin({ a: both, b: listing([row("s")]) });
  await followers.refresh();
  followers.forget({ daemon: "a", sessionId: "s" });
  Object.assign(answers, { a: DOWN, b: DOWN });
  expect(names(await followers.refresh())).toEqual(["a/t", "b/s"]);

  answers.a = both;
  expect(names(await followers.refresh())).toEqual(["a/s", "a/t", "b/s"]);
});

test("a daemon is asked again after a request that threw", async () => {
  const { followers, names, answers } = begin({ a: Promise.reject(new Error("Disk full.")) });
  await expect(followers.refresh()).rejects.toThrow("Disk full.");
  answers.a = listing([row("s")]);
  expect(names(await followers.refresh())).toEqual(["a/s"]);
});
