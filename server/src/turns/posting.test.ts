import { isoTime } from "@homeward/base";
import { describe, expect, test } from "vitest";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { REPORTS, report } from "../testing/reports.fixture.ts";

const ID = "2451908833";
const TEXT = "/agent use the other parser for this.";
const PULL = "https://github.example.com/a-long-organisation/a-long-repository/pull/7";
const LINK = `${PULL}#issuecomment-${ID}`;

async function startTurn(dialect?, disk = new Map<string, string>()) {
  const machine = createMemoryMachine();
  const files = {
    ...machine.files,
    stamp: async (path) => ({ modifiedAt: 0, sizeBytes: disk.get(path)?.length ?? 0 }),
    readText: async (path) => disk.get(path),
  };
  const daemon = await startDaemon({ machine: { ...machine, files } });
  daemon.agents.dialect = dialect;
  const session = await daemon.createSession();
  await session.prompt("hold");
  const { cwd } = await session.describe();
  async function verdict() {
    await daemon.clock.advance(0);
    const comment = { at: isoTime(daemon.clock.now()), ids: [ID], texts: [TEXT] };
    return (await daemon.post("/sessions/attribute-comment", comment)).body.verdict;
  }
  return { turn: daemon.agents.lastTurn(), cwd, verdict };
}

function ran(command: string, output = "") {
  return [
    { status: "in_progress", rawInput: { command } },
    { status: "completed", rawOutput: { output } },
  ];
}

describe.each(REPORTS)("as $name reports its calls", ({ dialect, shell }) => {
  test.each([
    ["agent", "gh pr comment --body-file /tmp/gone.md", `${LINK}\n`],
    ["agent", `gh pr review --comment --body '${TEXT}'`, ""],
    ["nobody", "gh pr view --comments", `author:\tmaintainer\n--\n${TEXT}\n`],
    ["nobody", "gh pr view --json comments --jq '.comments[].url'", `${LINK}\n`],
  ])("the verdict is %s after %s", async (expected, command, output) => {
    const { turn, verdict } = await startTurn(dialect);
    report(turn, shell(command, output, 0));
    expect(await verdict()).toBe(expected);
  });
});

const COMMENTS = "repos/acme/widgets/pulls/7/comments";

test.each([
  ["agent", `gh api ${COMMENTS}/1/replies \\\n  -F body=@reply.md`, `{"id":${ID}}`],
  ["agent", `gh api graphql -f query='mutation { addComment }'`, `{"databaseId":${ID}}`],
  ["agent", `curl -X POST "$API/${COMMENTS}" -d @reply.json`, `{"id": ${ID}}`],
  ["agent", `for n in 7; do bash -c "gh -R acme/widgets pr comment $n -F x"; done`, LINK],
  ["agent", "gh pr comment -F x && gh pr view --comments", `${LINK}\nauthor:\tmaintainer`],
  ["agent", `tea comment 7 '${TEXT}'`, ""],
  ["agent", "./scripts/reply.sh", `Posted\n${LINK}\n`],
  ["nobody", "./scripts/list-comments.sh", `${PULL}#issuecomment-1\n${LINK}\n`],
  [
    "nobody",
    "gh pr comment -b 'On it.' && gh pr view --json comments",
    `{"url":"${LINK}","body":"${TEXT}"}`,
  ],
  ["nobody", `gh api ${COMMENTS} --jq '.[] | {id, body: .body}'`, `{"id":${ID},"body":"${TEXT}"}`],
  ["nobody", `gh api graphql -f query='{ comments { nodes { body url } } }'`, LINK],
  ["nobody", `curl -s "$API/${COMMENTS}" | tr -d ' '`, `{"id":${ID}}`],
  ["nobody", `gh api ${COMMENTS}/${ID}/replies -f body=Yes`, `{"id":1,"in_reply_to_id":${ID}}`],
  ["nobody", `gh pr view --comments | grep -F '${TEXT}'`, TEXT],
  ["nobody", "tea pr 7 --comments", TEXT],
  ["nobody", "cat comments.txt", TEXT],
])("the verdict is %s after %s", async (expected, command, output) => {
  const { turn, verdict } = await startTurn();
  report(turn, ran(command, output));
  expect(await verdict()).toBe(expected);
});

test.each([
  ["agent", { title: "github: reply", kind: "other", rawInput: { body: TEXT } }],
  ["agent", { title: "add_issue_comment (github MCP Server)", rawOutput: { id: Number(ID) } }],
  [
    "nobody",
    { title: "get_issue_comments", rawInput: { number: 7 }, rawOutput: `${LINK} ${TEXT}` },
  ],
  ["nobody", { title: "Fetch", kind: "fetch", rawInput: { url: LINK }, rawOutput: TEXT }],
  ["nobody", { title: "Write add-comment.md", kind: "edit", rawInput: { content: TEXT } }],
])("the verdict is %s after the tool call %j", async (expected, call) => {
  const { turn, verdict } = await startTurn();
  report(turn, [{ ...call, status: "completed" }]);
  expect(await verdict()).toBe(expected);
});

describe("a review, for which gh prints nothing", () => {
  test.each([
    ["gh pr review --comment --body-file review.md && rm review.md", "review.md"],
    ["cd docs && gh pr review -c -F 'review.md'", "docs/review.md"],
    ['gh pr review -c --body "$(cat review.md)"', "review.md"],
    ["gh pr review -c --body-file - < review.md", "review.md"],
  ])("is known by the file that %s began with", async (command, path) => {
    const disk = new Map();
    const { turn, cwd, verdict } = await startTurn(undefined, disk);
    disk.set(`${cwd}/${path}`, TEXT);
    const [start, end] = ran(command);
    report(turn, [start]);
    expect(await verdict()).toBe("pending");
    disk.clear();
    report(turn, [end]);
    expect(await verdict()).toBe("agent");
  });

  test.each([
    ["agent", TEXT],
    ["nobody", "Some other words altogether."],
  ])("is %s's when the script itself wrote %j to the file", async (expected, text) => {
    const disk = new Map();
    const { turn, verdict } = await startTurn(undefined, disk);
    const [start, end] = ran("./report > /tmp/review.md; gh pr review -c -F /tmp/review.md");
    report(turn, [start]);
    await verdict();
    disk.set("/tmp/review.md", text);
    report(turn, [end]);
    expect(await verdict()).toBe(expected);
  });
});
