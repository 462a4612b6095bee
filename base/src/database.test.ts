import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { migrate } from "./database.ts";

const FIRST = "CREATE TABLE notes (text TEXT)";
const SECOND = "ALTER TABLE notes ADD COLUMN seen INTEGER DEFAULT 0";

test("only the migrations that a database lacks are applied, and its rows are kept", () => {
  const connection = new DatabaseSync(":memory:");
  migrate(connection, [FIRST]).run("INSERT INTO notes VALUES ('kept')");
  const database = migrate(connection, [FIRST, SECOND]);
  expect(database.all("SELECT * FROM notes")).toEqual([{ text: "kept", seen: 0 }]);
});

test("a migration that fails half way leaves nothing behind", () => {
  const connection = new DatabaseSync(":memory:");
  expect(() => migrate(connection, [FIRST, `${SECOND}; NONSENSE`])).toThrow();
  expect(migrate(connection, [FIRST, SECOND]).all("SELECT seen FROM notes")).toEqual([]);
});

test("a database from a later release is refused", () => {
  const connection = new DatabaseSync(":memory:");
  migrate(connection, [FIRST, SECOND]);
  expect(() => migrate(connection, [FIRST])).toThrow(/format 2.*Upgrade Homeward/);
});

test("a transaction that throws undoes those that joined it", () => {
  const database = migrate(new DatabaseSync(":memory:"), [FIRST]);
  const work = () => {
    database.transaction(() => database.run("INSERT INTO notes VALUES ('lost')"));
    throw new Error("crash");
  };
  expect(() => database.transaction(work)).toThrow("crash");
  expect(database.all("SELECT * FROM notes")).toEqual([]);
});
