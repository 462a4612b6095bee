import { DatabaseSync } from "node:sqlite";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";

/** A stopped daemon, whose one session has dealt with one comment. */
async function afterComment() {
  const user = await gitHubUser();
  user.agent.on("Rename it", { kind: "reply", text: "Renamed.\nAnd more." });
  const { client, stop } = await user.serve();
  const sessionId = await boundSession(client, user.pr);
  await afterPoll(client);
  user.pr.comment("reviewer", "Rename it, please.");
  await expect
    .poll(async () => (await unwrap(client.GET("/channels/events"))).events)
    .toMatchObject([{ reason: "turn_ended" }]);
  await stop();
  return { ...user, sessionId };
}

function change(path: string, sql: string) {
  using database = new DatabaseSync(path);
  database.exec(sql);
}

test("events shows what came of each, and pages past 1,000", async () => {
  const { home, serve, run } = await afterComment();
  const columns =
    "channel, subject_id, kind, content, watched, state, reason, delivery_id, detected_ms, queued_ms, updated_ms";
  change(
    home.adapterDatabase,
    `WITH RECURSIVE copies (n) AS (VALUES (2) UNION ALL SELECT n + 1 FROM copies WHERE n < 2500)
     INSERT INTO events (key, ${columns}) SELECT n, ${columns} FROM copies, events`,
  );
  await serve();

  const { events } = JSON.parse((await run(["events", "--limit", "2400", "--json"])).stdout);
  expect(events.map(({ id }) => id)).toEqual(
    Array.from({ length: 2400 }, (_, index) => 2500 - index),
  );
  expect((await run(["events", "--before", "101", "--limit", "1"])).stdout).toMatch(
    /\n100 .* delivered +"Renamed\."\nFor earlier ones, add: --before 100\n$/,
  );
});

test("attach shows a relayed prompt as one line, and a turn whose start is no longer kept", async () => {
  const { home, serve, run, sessionId } = await afterComment();
  const first = await serve();
  const { stdout } = await run(["attach", sessionId]);
  expect(stdout).toMatch(/\nDelivered by Homeward: \[GitHub\] .* \(\d+ more lines\)\nRenamed\./);
  expect((await run(["attach", sessionId, "--full"])).stdout).toContain("│ Rename it, please.");
  await first.stop();

  // As the transcript's limit leaves it after a turn of 100,000 updates.
  change(
    home.daemonDatabase,
    "DELETE FROM events WHERE id <= (SELECT max(id) FROM events WHERE type = 'turn_started')",
  );
  await serve();
  expect((await run(["attach", sessionId])).stdout).toContain("no longer kept.\nRenamed.");
});
