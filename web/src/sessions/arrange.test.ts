import { expect, test } from "vitest";
import { arrange } from "./arrange.ts";

const PULL = "https://github.com/acme/widgets/pull/";

function session(sessionId: string, fields = {}, numbers: number[] = []) {
  const prs = numbers.map((number) => ({ number, url: PULL + number }));
  return {
    sessionId,
    title: "",
    state: "dormant",
    pendingTurns: 0,
    permissions: [],
    prs,
    ...fields,
  };
}

function list(sessions, filter = {}, watched = {}) {
  const byUrl = new Map(Object.entries(watched).map(([number, pr]) => [PULL + number, pr]));
  return arrange(sessions, byUrl, filter).map(
    ({ group, session }) => `${group} ${session.sessionId}`,
  );
}

test("sessions that need a person come first, and each group keeps the daemon's order", () => {
  const sessions = [
    session("asleep"),
    session("working", { state: "live" }),
    session("paused", {}, [1]),
    session("asking", { state: "live", permissions: [{}] }),
    session("dead", {}, [2, 3]),
  ];
  expect(list(sessions, {}, { 1: { paused: "wake_limit" }, 2: { deadEvents: 1 } })).toEqual([
    "needs paused",
    "needs asking",
    "needs dead",
    "active working",
    "rest asleep",
  ]);
});

test("a pause on a merged pull request needs nobody", () => {
  const watched = { 1: { paused: "by_hand", state: "merged" } };
  expect(list([session("a", {}, [1])], {}, watched)).toEqual(["rest a"]);
});

test("an archived session is listed only when asked for, or found by a search", () => {
  const sessions = [session("old", { state: "archived" }, [7]), session("new", {}, [7])];
  expect(list(sessions)).toEqual(["rest new"]);
  expect(list(sessions, { archived: true })).toEqual(["archived old"]);
  expect(list(sessions, { search: "#7" })).toEqual(["rest new", "archived old"]);
});

const WANTED = session(
  "3f2b8c1a-6d4e",
  { title: "Retry uploads 上传", branch: "fix/Timeouts", worktree: "amber-fox" },
  [9517, 12],
);
const OTHER = session("a0d89517-2c19", { title: "Something else" }, [19517, 951]);

test.each([
  "9517",
  "#9517",
  " ＃９５１７ ",
  "#12",
  `${PULL}9517/files`,
  "RETRY",
  "uploads retry",
  "上传",
  "3f2b",
  "timeouts",
  "amber-fox",
])("the search %j finds the one session", (search) => {
  expect(list([WANTED, OTHER], { search })).toEqual(["rest 3f2b8c1a-6d4e"]);
});

test.each([".*", "(", "retry nothing"])("the search %j is plain text, and finds none", (search) => {
  expect(list([WANTED, OTHER], { search })).toEqual([]);
});
