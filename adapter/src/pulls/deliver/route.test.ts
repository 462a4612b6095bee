import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import { subject } from "../watch/samples.fixture.ts";
import { route, type Situation } from "./route.ts";

const MENTION = { watched: false, publicLane: "mention" };
const WATCHED = { watched: true, publicLane: null };
const BOTH_LANES = { deliverToBoundSessions: true, publicReplies: true };
const NOBODY: Situation = {
  subject,
  hasFollower: false,
  absenceProven: true,
  isOurs: false,
  nowMs: subject.createdAtMs + MINUTE_MS,
};

test("a follower gets the event, without a complete snapshot and whichever lane saw it", () => {
  for (const event of [MENTION, WATCHED]) {
    const way = route(event, { ...NOBODY, hasFollower: true, absenceProven: false }, BOTH_LANES);
    expect(way).toBe("session");
  }
});

test("with no follower, only what the public lane would take goes there", () => {
  expect(route(MENTION, NOBODY, BOTH_LANES)).toBe("public");
  expect(route(WATCHED, NOBODY, BOTH_LANES)).toBe("no_follower");
});

test("an event that was stored for the public lane stays unanswered once that lane is off", () => {
  expect(route(MENTION, NOBODY, { ...BOTH_LANES, publicReplies: false })).toBe("no_follower");
});

test("a pull request's event waits for proof of absence, and an issue's needs none", () => {
  const unproven = { ...NOBODY, absenceProven: false };
  expect(route(MENTION, unproven, BOTH_LANES)).toBe("snapshot_incomplete");
  const issue = { ...unproven, subject: { ...subject, type: "issue" as const } };
  expect(route(MENTION, issue, BOTH_LANES)).toBe("public");
});

test("a pull request of our own waits five minutes for its binding", () => {
  const ours = { ...NOBODY, isOurs: true };
  expect(route(MENTION, ours, BOTH_LANES)).toBe("binding_expected");
  const later = { ...ours, nowMs: subject.createdAtMs + 5 * MINUTE_MS };
  expect(route(MENTION, later, BOTH_LANES)).toBe("public");
});

test("while a bound session cannot be woken, its event waits rather than go public", () => {
  const lost = { ...NOBODY, hasLostFollower: true };
  expect(route(MENTION, lost, BOTH_LANES)).toBe("session_lost");
});

test("what neither a watch nor the public lane took goes to no session", () => {
  const followed = { ...NOBODY, hasFollower: true };
  expect(route({ watched: false, publicLane: null }, followed, BOTH_LANES)).toBe("not_addressed");
});
