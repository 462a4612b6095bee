import { MINUTE_MS } from "@homeward/base";
import { expect, test } from "vitest";
import type { Follower } from "../../delivery/follower.ts";
import { subject } from "../watch/samples.fixture.ts";
import { route, type Situation } from "./route.ts";

const MENTION = { watched: false, publicLane: "mention" };
const WATCHED = { watched: true, publicLane: null };
const BOTH_LANES = { deliverToBoundSessions: true, publicReplies: true };
const NOBODY: Situation = {
  subject,
  candidates: [],
  absenceProven: true,
  isOurs: false,
  nowMs: subject.createdAtMs + MINUTE_MS,
};

test("the first candidate gets the event, without a complete snapshot and whichever lane saw it", () => {
  const candidates = [{ sessionId: "recent" }, { sessionId: "older" }] as Follower[];
  for (const event of [MENTION, WATCHED]) {
    const way = route(event, { ...NOBODY, candidates, absenceProven: false }, BOTH_LANES);
    expect(way).toEqual({ to: "session", follower: candidates[0] });
  }
});

test("with no follower, only what the public lane would take goes there", () => {
  expect(route(MENTION, NOBODY, BOTH_LANES)).toEqual({ to: "public" });
  expect(route(WATCHED, NOBODY, BOTH_LANES)).toEqual({ to: "retire", reason: "no_follower" });
});

test("an event that was stored for the public lane stays unanswered once that lane is off", () => {
  expect(route(MENTION, NOBODY, { ...BOTH_LANES, publicReplies: false }).to).toBe("retire");
});

test("a pull request's event waits for proof of absence, and an issue's needs none", () => {
  const unproven = { ...NOBODY, absenceProven: false };
  expect(route(MENTION, unproven, BOTH_LANES)).toEqual({
    to: "wait",
    reason: "snapshot_incomplete",
  });
  const issue = { ...unproven, subject: { ...subject, type: "issue" as const } };
  expect(route(MENTION, issue, BOTH_LANES)).toEqual({ to: "public" });
});

test("a pull request of our own waits five minutes for its binding", () => {
  const ours = { ...NOBODY, isOurs: true };
  expect(route(MENTION, ours, BOTH_LANES)).toEqual({ to: "wait", reason: "binding_expected" });
  const later = { ...ours, nowMs: subject.createdAtMs + 5 * MINUTE_MS };
  expect(route(MENTION, later, BOTH_LANES)).toEqual({ to: "public" });
});

test("while a bound session cannot be woken, its event waits rather than go public", () => {
  const lost = { ...NOBODY, hasLostFollower: true };
  expect(route(MENTION, lost, BOTH_LANES)).toEqual({ to: "wait", reason: "session_lost" });
});

test("what neither a watch nor the public lane took goes to no session", () => {
  const followed = { ...NOBODY, candidates: [{ sessionId: "a" }] as Follower[] };
  expect(route({ watched: false, publicLane: null }, followed, BOTH_LANES)).toEqual({
    to: "retire",
    reason: "not_addressed",
  });
});
