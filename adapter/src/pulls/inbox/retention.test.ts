import { DatabaseSync } from "node:sqlite";
import { migrate, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../../migrations.ts";
import { forgetOldEvents } from "./retention.ts";

test("a backlog of old events goes a slice to a poll, and then the database shrinks", () => {
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  database.run(
    "INSERT INTO subjects (channel, node_id, number, details) VALUES ('gh', 'a', 7, '{}')",
  );
  database.run(
    `WITH RECURSIVE old (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM old WHERE n < 4500)
     INSERT INTO events (channel, key, subject_id, kind, content, watched, state, reason, detected_ms, queued_ms, updated_ms)
     SELECT 'gh', n, 1, 'comment', hex(zeroblob(500)), 1, iif(n = 1, 'waiting', 'delivered'), 'new', 0, 0, 0 FROM old`,
  );
  const pages = () => database.get("PRAGMA page_count").page_count;
  const pagesBefore = pages();

  const polls = [1, 2, 3].map(() => [
    forgetOldEvents({ name: "gh", database, clock: systemClock }),
    database.get("SELECT count(*) AS left FROM events").left,
  ]);

  expect(polls).toEqual([
    [true, 2500],
    [true, 500],
    [false, 1],
  ]);
  expect(pages()).toBeLessThan(pagesBefore / 5);
});
