import { expect, test } from "vitest";
import { activityOf, troubleOf } from "./activity.ts";

test.each([
  [{}, "dormant", undefined],
  [{ lastFailure: "No credit." }, "failed", "No credit."],
  [{ lastFailure: "No credit.", startFailure: "Not found." }, "failed", "Not found."],
  [{ lastFailure: "No credit.", pendingTurns: 1 }, "working", undefined],
  [{ lastFailure: "No credit.", state: "archived" }, "archived", undefined],
  [{ hold: { message: "At its limit." } }, "held", "At its limit."],
  [{ pendingTurns: 1, permissions: [{}] }, "asking", undefined],
  [{ terminal: { state: "idle" } }, "live", undefined],
  [{ terminal: { state: "busy" } }, "working", undefined],
  [{ terminal: { state: "closed" } }, "dormant", undefined],
  [{ terminal: { state: "idle" }, busyReason: "On main." }, "held", "On main."],
])("a session with %j is %s", (fields, activity, trouble) => {
  const session = { state: "dormant", pendingTurns: 0, permissions: [], ...fields };
  expect([activityOf(session), troubleOf(session)]).toEqual([activity, trouble]);
});
