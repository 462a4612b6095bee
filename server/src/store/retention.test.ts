import { statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { migrate, openDatabase, silentLog } from "@homeward/base";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { RETENTION_SLICE_ROWS, RETENTION_SWEEP_MS } from "../limits.ts";
import { MIGRATIONS } from "./migrations.ts";
import { startRetention } from "./retention.ts";
import { createStore } from "./store.ts";

const OLD_ROWS = 4 * RETENTION_SLICE_ROWS;

function asRelease1Did(path) {
  using connection = new DatabaseSync(path);
  migrate(connection, MIGRATIONS.slice(0, 1));
}

test.each([
  ["a new file", () => {}],
  ["a file of release 0.1.0", asRelease1Did],
])("old rows go a slice at a time, and %s gives the space back", (_, prepare) => {
  const path = join(scratchFolder(), "daemon.db");
  prepare(path);
  using connection = openDatabase(path);
  const database = migrate(connection, MIGRATIONS);
  let nowMs = 0;
  let timer;
  const after = (delayMs, run) => {
    timer = { delayMs, run };
    return () => {};
  };
  const clock = { now: () => nowMs, after };
  const store = createStore(database, { clock, log: silentLog, defer: queueMicrotask });
  const place = { workspaceCwd: "/", cwd: "/", title: "", sourceType: "default" };
  store.sessions.add({ ...place, id: "s", agent: "a", agentSessionId: "c", history: "kept" });
  const say = () => store.transcript.append("s", "session_update", { text: "x".repeat(1500) });
  store.transaction(() => {
    for (let row = 0; row < OLD_ROWS; row += 1) {
      const turn = { sessionId: "s", id: String(row), texts: ["x".repeat(1500)], relayed: false };
      say();
      store.turns.add(turn);
      store.turns.end(turn, { state: "cancelled", error: "" });
    }
  });
  nowMs = Date.parse("2026-11-04");
  say();
  const rows = () =>
    database.get("SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM turns) AS n").n;
  const bytes = () => statSync(path).size + statSync(`${path}-wal`).size;
  const bytesBefore = bytes();

  startRetention(store, database, clock, silentLog);
  const slices = [];
  do {
    const before = rows();
    timer.run();
    slices.push(before - rows());
  } while (timer.delayMs !== RETENTION_SWEEP_MS);

  expect([Math.max(...slices), rows()]).toEqual([RETENTION_SLICE_ROWS, 1]);
  expect(bytes()).toBeLessThan(bytesBefore / 5);
});
