import { DatabaseSync } from "node:sqlite";
import { migrate } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { prUrl } from "../testing/daemon.fixture.ts";
import { type BindingSource, keyOf } from "./binding.ts";
import { createBindingStore } from "./binding-store.ts";
import { MIGRATIONS } from "./migrations.ts";
import { createReaders } from "./readers.ts";
import { createSessionStore } from "./session-store.ts";
import { createTranscriptStore } from "./transcript-store.ts";

const AUTOMATIC = { automatic: true };
const pr = (number: number, source?: BindingSource) => ({ number, url: prUrl(number), source });

function openStore() {
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const [clock, changed] = [createTestClock(), () => {}];
  const transcript = createTranscriptStore(database, clock, createReaders());
  createSessionStore(database, clock, changed).add({
    id: "s",
    agent: "test",
    agentSessionId: "a",
    history: "none",
    sourceType: "default",
    workspaceCwd: "/srv/widgets",
    cwd: "/srv/widgets",
    title: "",
  });
  const store = createBindingStore({ database, clock, changed, transcript });
  return { ...store, clock, numbers: () => store.list("s").map((binding) => binding.number) };
}

test("a full list drops reviews, then those with no provenance, then creations, oldest first", () => {
  const store = openStore();
  store.bind("s", [pr(1, "worktree"), pr(2, "create"), pr(3), pr(4, "review"), pr(5, "review")]);
  store.bind(
    "s",
    [6, 7, 8, 9, 10].map((number) => pr(number, "create")),
  );

  const dropped = [11, 12, 13, 14].map((number) => {
    const before = store.numbers();
    store.bind("s", [pr(number, "create")]);
    return before.find((each) => !store.numbers().includes(each));
  });

  expect(dropped).toEqual([4, 5, 3, 2]);
  expect(store.bind("s", [pr(1, "review"), pr(15, "review")], AUTOMATIC)).toMatchObject({
    added: 0,
    alreadyBound: 1,
    overLimit: 1,
  });
  expect(store.numbers()).toEqual([1, 6, 7, 8, 9, 10, 11, 12, 13, 14]);
});

test("provenance rises and never falls", () => {
  const store = openStore();
  const sources = (["review", "create", "review", undefined, "worktree"] as const).map(
    (source) => store.bind("s", [pr(7, source)]).list[0]?.source,
  );
  expect(sources).toEqual(["review", "create", "create", "create", "worktree"]);
});

test("an automatic bind or a new state keeps a binding's place and time, imported ones too", () => {
  const store = openStore();
  store.bind("s", [{ ...pr(1), boundAt: 1000 }, pr(2)], AUTOMATIC);

  store.bind("s", [pr(1, "create")], AUTOMATIC);
  store.setState(prUrl(1), "merged");

  expect(store.list("s")).toMatchObject([
    { number: 1, boundAt: 1000, state: "merged" },
    { number: 2 },
  ]);
});

test("what a person unbound only a person can bind again", () => {
  const store = openStore();
  store.bind("s", [pr(7)]);
  store.unbind("s", prUrl(7));

  expect(store.bind("s", [pr(7, "create")], AUTOMATIC).list).toEqual([]);
  expect(store.bind("s", [pr(7)]).added).toBe(1);
});

test("an automatic writer is held to the same URL rule", () => {
  const store = openStore();
  store.bind("s", [{ number: 1, url: "javascript:alert(1)" }, pr(2)], AUTOMATIC);
  expect(store.numbers()).toEqual([2]);
});

test.each([
  "https://git.example.com/acme/widgets/pulls/7",
  "http://www.example.com:3000/Git/Acme/Widgets/pulls/17/files?style=split",
  "https://api.github.com/repos/acme/widgets/pulls/7",
  "https://code.alibaba-inc.com/Acme/team/widgets/codereview/29000007?file=a",
  "https://gitlab.alibaba-inc.com/acme/team/widgets/pull/7",
  "https://gitlab.alibaba-inc.com/acme/widgets/merge_requests/7",
  "https://gitlab.com/Acme/widgets/-/merge_requests/7",
  "https://www.example.com/acme/Tools/widgets/merge_requests/17/diffs?view=inline",
  "https://gitlab.com/acme/widgets/-/merge_requests/7.diff",
  "https://gitlab.com/api/v4/projects/5/merge_requests/7",
])("%s, as format 1 stored it, is still found by its link", (url) => {
  const connection = new DatabaseSync(":memory:");
  const old = migrate(connection, MIGRATIONS.slice(0, 1));
  const key = url.replace(/^\w+:\/\//, "");
  connection.exec("PRAGMA foreign_keys = OFF");
  old.run("INSERT INTO bindings VALUES ('s', ?, 0, 7, ?, NULL, NULL, NULL, 0)", key, url);
  old.run("INSERT INTO unbindings VALUES ('s', ?)", key);
  for (const step of MIGRATIONS.slice(1)) connection.exec(step);

  const keys = old.all("SELECT key FROM bindings UNION ALL SELECT key FROM unbindings");
  expect(keys).toEqual([{ key: keyOf(url) }, { key: keyOf(url) }]);
});
