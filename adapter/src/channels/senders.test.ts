import { DatabaseSync } from "node:sqlite";
import { DAY_MS, migrate, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../migrations.ts";
import { createApprovals } from "./senders.ts";

function hundredWaiting() {
  const time = { nowMs: 0 };
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const clock = { ...systemClock, now: () => time.nowMs };
  const ofChannel = (name: string) => createApprovals({ name, database, clock });
  const approvals = ofChannel("telegram");
  for (let number = 1; number <= 100; number++) approvals.request(`stranger-${number}`);
  return { time, approvals, ofChannel };
}

test("a channel lists 100 waiting senders, and one that it leaves out can still be allowed", () => {
  const { approvals, ofChannel } = hundredWaiting();
  expect(approvals.request("late")).toBe(false);
  expect(approvals.waiting()).toHaveLength(100);
  expect(ofChannel("github").request("late")).toBe(true);

  approvals.approve("late");
  expect(approvals.isApproved("late")).toBe(true);
});

test("a request is forgotten after 30 days, which makes room, and an approval never is", () => {
  const { time, approvals } = hundredWaiting();
  approvals.approve("friend");
  time.nowMs = 30 * DAY_MS;
  approvals.forgetOldRequests();
  expect(approvals.waiting()).toHaveLength(100);

  time.nowMs += 1;
  approvals.forgetOldRequests();
  expect(approvals.request("late")).toBe(true);
  expect(approvals.waiting()).toMatchObject([{ sender: "late" }]);
  expect(approvals.isApproved("friend")).toBe(true);
});
