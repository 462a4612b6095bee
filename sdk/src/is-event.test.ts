import { expect, test } from "vitest";
import { isEvent } from "./index.ts";

const event = (type: string, data: unknown) => ({ v: 1, type, data });

test("an event is of its own type, and of no other", () => {
  const ended = event("turn_cancelled", { reason: "Closed.", more: 1 });
  expect(isEvent(ended, "turn_cancelled")).toBe(true);
  expect(isEvent(ended, "session_closed")).toBe(false);
  expect(isEvent(event("replay_complete", {}), "replay_complete")).toBe(true);
});

test.each([
  ["session_metadata_updated", { displayName: "Renamed" }],
  ["turn_complete", { stopReason: 7 }],
  ["session_update", { update: {} }],
  ["permission_request", { requestId: "r", toolCall: {} }],
  ["turn_error", null],
])("a %s with the data %j is not taken for one", (type, data) => {
  expect(isEvent(event(type, data), type)).toBe(false);
});
