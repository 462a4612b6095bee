import { isoTime } from "@homeward/base";
import { expect, test } from "vitest";
import { describeStatus, type Status } from "./describe-status.ts";

function item(kind: string, id: number) {
  const words = { cause: `The ${kind} cause ${"is long ".repeat(12)}.`, remedy: "Mend it." };
  return { id: String(id), kind, ...words, dismissible: true, prUrls: [] };
}

function statusOf(items: ReturnType<typeof item>[], dismissed = items.slice(0, 0)): Status {
  const prs = Array.from({ length: 3000 }, (_, number) => ({
    ...{ channel: "github", repository: "acme/widgets", number, url: "", title: "A change" },
    ...{ boundUrls: [], sessionIds: ["one"], autoWakes: 0, waitingEvents: 0, deadEvents: 0 },
    state: "open" as const,
    ci: number === 2999 ? ("failing" as const) : ("passing" as const),
  }));
  const owner = { command: "relay", url: "http://127.0.0.1:1", pid: 1, notices: [] } as const;
  return {
    ...owner,
    notices: [],
    home: "/home",
    channels: [],
    prs,
    attention: { items, dismissed },
  };
}

function rowsOf(text: string, columns: number) {
  return text.split("\n").reduce((sum, line) => sum + (Math.ceil(line.length / columns) || 1), 0);
}

const crowded = [
  ...Array.from({ length: 2000 }, (_, id) => item("dead", id)),
  item("sender", 2000),
];

test.each([
  { rows: 20, columns: 80 },
  { rows: 50, columns: 200 },
])("thousands of items and pull requests fit $rows rows, with each kind shown", (screen) => {
  const text = describeStatus(statusOf(crowded), 0, screen);
  expect(rowsOf(text, screen.columns)).toBeLessThanOrEqual(screen.rows);
  expect(text).toMatch(/^Needs you: 2,001 items/);
  expect(text).toContain("The sender cause");
  expect(text).toMatch(/\n[\d,]+ more items: homeward status --all/);
});

test("with nothing on the list, the room goes to the pull requests that are red", () => {
  const text = describeStatus(statusOf([], [item("dead", 1)]), 0, { rows: 20, columns: 80 });
  expect(rowsOf(text, 80)).toBeLessThanOrEqual(20);
  expect(text).toMatch(/^Nothing needs you \(1 dismissed\)\./);
  expect(text).toMatch(/TITLE\nacme\/widgets#2999 /);
});

test("a pull request of unknown state comes after the open ones, and before those that have ended", () => {
  const status = statusOf([]);
  const states = ["merged", undefined, "open"] as const;
  const prs = states.map((state, index) => ({ ...status.prs[index], state }));
  expect(describeStatus({ ...status, prs }, 0).match(/#\d/g)).toEqual(["#2", "#1", "#0"]);
});

test("a quota's count is not shown once the quota has been renewed", () => {
  const quota = (resource, ms) => ({ resource, remaining: 0, limit: 9, resetAt: isoTime(ms) });
  const channels = [
    { name: "github", problems: [], quotas: [quota("core", 1), quota("graphql", 3)] },
  ];
  const text = describeStatus({ ...statusOf([]), channels, prs: [] } as Status, 2);
  expect(text.match(/\w+ quota/g)).toEqual(["graphql quota"]);
});

test("with no screen, nothing is left out", () => {
  const text = describeStatus(statusOf(crowded, [item("paused", 2001)]), 0);
  expect([text.match(/^- /gm)?.length, text.match(/^acme/gm)?.length]).toEqual([2002, 3000]);
  expect(text).not.toContain("--all");
});

test("a chat's line says since when its socket is up or down, and why it is down", () => {
  const nowMs = Date.UTC(2026, 0, 1);
  const since = isoTime(nowMs - 120_000);
  const channel = (name: string, state: "connected" | "dropped", problems: string[]) => ({
    ...{ name, type: "slack", account: "@bot", quotas: [], waitingSenders: [], problems },
    connection: { state, since },
  });
  const channels = [channel("up", "connected", []), channel("down", "dropped", ["Reset."])];
  expect(describeStatus({ ...statusOf([]), prs: [], channels }, nowMs)).toMatch(
    /Channel up, as @bot: connected 2.* ago\.\nChannel down, as @bot: lost its connection 2.* ago\.\n {2}Reset\./,
  );
});

test("a channel that has never had a good poll says why at once", () => {
  const problems = ["It is not logged in."];
  const channels = [{ name: "new", type: "weixin", quotas: [], waitingSenders: [], problems }];
  expect(describeStatus({ ...statusOf([]), prs: [], channels }, 0)).toContain(
    "Channel new: no good poll yet.\n  It is not logged in.",
  );
});

test("a merge request is written as GitLab writes it", () => {
  const status = statusOf([]);
  const url = "https://gitlab.example/acme/widgets/-/merge_requests/7";
  const prs = [{ ...status.prs[7], url }, status.prs[8]];
  expect(describeStatus({ ...status, prs }, 0).match(/widgets\S+/g)).toEqual([
    "widgets!7",
    "widgets#8",
  ]);
});
