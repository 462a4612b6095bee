import { DatabaseSync } from "node:sqlite";
import { migrate, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../migrations.ts";
import { createWaits } from "./waits.ts";

function setUp() {
  const time = { nowMs: 1_000_000 };
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const clock = { ...systemClock, now: () => time.nowMs };
  return { time, restart: (name = "github") => createWaits(name, database, clock) };
}

test("a wait outlives a restart, in its own channel only, and then ends", () => {
  const { time, restart } = setUp();
  restart().hold("core", 1_060_000);
  expect(restart().until("core")).toBe(1_060_000);
  expect(restart("other").until("core")).toBeUndefined();
  time.nowMs = 1_060_000;
  expect(restart().until("core")).toBeUndefined();
});

test("a wait keeps its length when the clock is set back", () => {
  const { time, restart } = setUp();
  const waits = restart();
  waits.hold("core", 1_060_000);
  time.nowMs = 0;
  expect(waits.until("core")).toBe(60_000);
});
