import { expect, test } from "vitest";
import { indexPrs } from "../daemon/pr-index.ts";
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

function list(sessions, filter = {}, inNeed: string[] = []) {
  const findPr = indexPrs([{ url: `${PULL}9517`, boundUrls: [], title: "Back off on a 503" }]);
  return arrange(sessions, { findPr, inNeed: new Set(inNeed) }, filter).map(
    ({ group, session }) => `${group} ${session.sessionId}`,
  );
}

test("sessions that need a person come first, and each group keeps the daemon's order", () => {
  const sessions = [
    session("asleep"),
    session("working", { state: "live" }),
    session("paused"),
    session("terminal", { terminal: { state: "idle" } }),
    session("asking", { state: "live" }),
  ];
  expect(list(sessions, {}, ["asking", "paused"])).toEqual([
    "needs paused",
    "needs asking",
    "active working",
    "active terminal",
    "rest asleep",
  ]);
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
  `${PULL}9517#issuecomment-1`,
  `${PULL}9517/files?diff=split#r2`,
  `${PULL}9517/commits/0a1b2c3`,
  "www.GitHub.com/acme/widgets/pull/9517",
  "acme/widgets#9517",
  "Widgets#9517",
  "back off 503",
  "RETRY",
  "uploads retry",
  "上传",
  "3f2b",
  "timeouts",
  "amber-fox",
])("the search %j finds the one session", (search) => {
  expect(list([WANTED, OTHER], { search })).toEqual(["rest 3f2b8c1a-6d4e"]);
});

test.each([".*", "(", "retry nothing", "acme/gears#9517", "gets#9517"])(
  "the search %j is plain text, and finds none",
  (search) => {
    expect(list([WANTED, OTHER], { search })).toEqual([]);
  },
);

test.each(["951", "#951", "acme/widgets#951", `${PULL}951`, "retry"])(
  "the exact match of %j comes first, even if it is archived",
  (search) => {
    const exact = session("exact", { state: "archived", title: "Retry" }, [951]);
    expect(list([WANTED, exact], { search }, [WANTED.sessionId])).toEqual([
      "exact exact",
      `needs ${WANTED.sessionId}`,
    ]);
  },
);

test.each([
  ["https://git.test/sub/acme/widgets/pulls/12", "acme/widgets#12"],
  ["https://gitlab.test/acme/tools/widgets/-/merge_requests/12", "acme/tools/widgets!12"],
  ["https://code.test/acme/widgets/codereview/12", "acme/widgets#12"],
])("%s is found by its link and as %s", (url, reference) => {
  const sessions = [session("found", { prs: [{ number: 12, url }] }), OTHER];
  for (const search of [reference, `${url}/diffs#note_1`, "!12"])
    expect(list(sessions, { search })).toEqual(["rest found"]);
});
