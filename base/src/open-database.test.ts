import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "./open-database.ts";

function scratchPath() {
  const folder = mkdtempSync(join(tmpdir(), "homeward-database-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "state.db");
}

test("a database and its log are private, and every commit is synced", () => {
  const path = scratchPath();
  using connection = openDatabase(path);
  connection.exec("CREATE TABLE notes (text TEXT)");
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(connection.prepare("PRAGMA synchronous").get()).toEqual({ synchronous: 2 });
  expect(connection.prepare("PRAGMA fullfsync").get()).toEqual({ fullfsync: 1 });
});

test("a database has one owner at a time", () => {
  const path = scratchPath();
  const first = openDatabase(path);
  expect(() => openDatabase(path)).toThrow(/Another Homeward process is using/);
  first.close();
  openDatabase(path).close();
});

test("a damaged file is named, and left as it is", () => {
  const path = scratchPath();
  const garbage = "not a database ".repeat(100);
  writeFileSync(path, garbage);
  expect(() => openDatabase(path)).toThrow(`${path} is damaged`);
  expect(readFileSync(path, "utf8")).toBe(garbage);
});
