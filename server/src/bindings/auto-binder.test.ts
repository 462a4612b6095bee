import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claude } from "../agents/dialects/claude.ts";
import { plain } from "../agents/dialects/plain.ts";
import { qwen } from "../agents/dialects/qwen.ts";
import { MAX_OPEN_CALL_CHARACTERS } from "../limits.ts";
import { daemonInClone } from "../testing/clone.fixture.ts";
import { prUrl } from "../testing/daemon.fixture.ts";
import { REPORTS } from "../testing/reports.fixture.ts";

/** As Qwen Code reports a shell call: the input comes late, and the last update has none. */
function qwenCall(command, output, { exitCode = 0, input = {} } = {}) {
  return [
    { sessionUpdate: "tool_call", status: "pending", rawInput: {} },
    { status: "in_progress", rawInput: { command, is_background: false, ...input } },
    {
      status: "completed",
      rawOutput: { output, exitCode },
      content: [{ type: "content", content: { type: "text", text: `Command: ${command}` } }],
    },
  ];
}

async function boundAfter(updates, { pr = {}, session: fields = {}, dialect = plain } = {}) {
  const daemon = await daemonInClone();
  daemon.agents.dialect = dialect;
  daemon.git("switch", "--create", "fix");
  daemon.github.open({ number: 12, headBranch: "fix", createdAt: daemon.clock.now(), ...pr });
  const session = await daemon.createSession(fields);
  await session.prompt("Open a PR, and hold.");
  const turn = await daemon.turnOf("Open a PR, and hold.");
  for (const update of updates) {
    turn.update({
      sessionUpdate: "tool_call_update",
      toolCallId: "call",
      title: "Shell",
      ...update,
    });
  }
  turn.end();
  await daemon.untilIdle(session);
  return { prs: (await session.describe()).prs, calls: daemon.github.calls };
}

describe("a shell call that opens a PR", () => {
  const url = prUrl(12);
  const longAgo = { createdAt: Date.parse("2026-11-04T08:59:00Z") };

  test.each(REPORTS)("binds it, as $name reports the call", async ({ dialect, shell }) => {
    const updates = shell("git push && gh pr create --title 'It'\\''s fixed'", `${url}\n`, 0);
    const { prs } = await boundAfter(updates, { dialect });
    expect(prs).toMatchObject([{ number: 12, url, state: "open", source: "create" }]);
  });

  test.each(REPORTS)("binds no older PR when it fails in $name", async ({ dialect, shell }) => {
    const { prs } = await boundAfter(shell("gh pr create", url, 1), { dialect, pr: longAgo });
    expect(prs).toEqual([]);
  });

  test("binds it for an agent that reports its shell's arguments", async () => {
    const { prs } = await boundAfter([
      { rawInput: { command: ["/bin/zsh", "-lc", "gh pr create | cat"] } },
      { status: "completed", rawOutput: { stdout: url, exit_code: 0 } },
    ]);
    expect(prs).toHaveLength(1);
  });

  test("binds it though our clock is ahead of GitHub's, when the exit code is the create's", async () => {
    const { prs } = await boundAfter(qwenCall("gh pr create", url), { pr: longAgo });
    expect(prs).toHaveLength(1);
  });

  test("is forgotten once 64 later calls are open beside it, and not before", async () => {
    const [begin, input, end] = qwenCall("gh pr create", url);
    const crowd = (length) =>
      Array.from({ length }, (_, index) => ({ ...begin, toolCallId: `${index}` }));
    expect((await boundAfter([begin, input, ...crowd(63), end])).prs).toHaveLength(1);
    expect((await boundAfter([begin, input, ...crowd(64), end])).prs).toEqual([]);
  });

  test("is forgotten if it is huge while it is open, though its end is read whole", async () => {
    const output = `${"x ".repeat(MAX_OPEN_CALL_CHARACTERS / 2)}\n${url}`;
    const [begin, input, end] = qwenCall("gh pr create", output);
    expect((await boundAfter([begin, input, end])).prs).toHaveLength(1);
    expect((await boundAfter([begin, input, { rawOutput: { output } }, end])).prs).toEqual([]);
  });

  test("binds nothing when an agent replays it as history, outside any turn", async () => {
    const daemon = await daemonInClone();
    daemon.github.open({ number: 12, headBranch: "main" });
    const session = await daemon.createSession();
    await daemon.converse(session);
    for (const update of qwenCall("gh pr create", url)) {
      daemon.agents.lastTurn().update({ sessionUpdate: "tool_call", toolCallId: "1", ...update });
    }
    await daemon.converse(session);

    expect(daemon.github.calls).toEqual([]);
    expect(await daemon.urlsOf(session.id)).toEqual([]);
  });

  test("asks gh with the token that the call gave it", async () => {
    const { calls } = await boundAfter(qwenCall("GH_TOKEN=of-the-bot gh pr create", url));
    expect(calls).toMatchObject([
      { name: "currentPr", args: [{ env: { GH_TOKEN: "of-the-bot" } }] },
    ]);
  });

  test.each([
    ["echoed text", qwenCall(`echo "gh pr create: ${url}"`, `gh pr create: ${url}`)],
    ["a failed create that prints the URL", qwenCall("gh pr create", url, { exitCode: 1 })],
    [
      "a background call",
      qwenCall("gh pr create", url, { input: { is_background: true } }),
      { dialect: qwen },
    ],
    [
      "Claude Code's background call",
      qwenCall("gh pr create", url, { input: { run_in_background: true } }),
      { dialect: claude },
    ],
    ["a call that never ends", qwenCall("gh pr create", url).slice(0, 2)],
    ["a URL that is only in the command", qwenCall(`gh pr create --body ${url}`, "")],
    ["a longer number", qwenCall("gh pr create", `${url}3`)],
    ["a URL that is not the branch's PR", qwenCall("gh pr create; echo", prUrl(99))],
    ["a PR that already existed", qwenCall("gh pr create || gh pr view", url), { pr: longAgo }],
    [
      "gh's word that it already exists",
      qwenCall("gh pr create; true", `a pull request for branch "fix" already exists:\n${url}`),
    ],
    ["a merged PR", qwenCall("gh pr create", url), { pr: { state: "merged" } }],
    ["a channel's session", qwenCall("gh pr create", url), { session: { sourceType: "channel" } }],
  ])("%s binds nothing", async (_, updates, setting = {}) => {
    expect((await boundAfter(updates, setting)).prs).toEqual([]);
  });
});

describe("a session in a worktree of its own", () => {
  async function begin(options?) {
    const daemon = await daemonInClone(options);
    const session = await daemon.createSession({ worktree: { slug: "fix" } });
    return { ...daemon, session };
  }

  test("is bound when a turn ends to its branch's PR, and not to another fork's", async () => {
    const { github, session, converse } = await begin({ origin: "maintainer/widgets" });
    github.base = "acme/widgets";
    github.open({ headBranch: "worktree-fix", headRepository: "outsider/widgets" });
    await converse(session);
    expect((await session.describe()).prs).toEqual([]);

    const own = github.open({ headBranch: "worktree-fix" });
    await converse(session);
    expect((await session.describe()).prs).toMatchObject([{ url: own.url, source: "worktree" }]);
  });

  test("stays unbound from a PR that a person unbound", async () => {
    const { github, session, converse, urlsOf } = await begin();
    const { url } = github.open({ headBranch: "worktree-fix" });
    await converse(session);
    await session.unbind(url);
    await converse(session);
    expect(await urlsOf(session.id)).toEqual([]);
  });

  test("is unlike one in a person's checkout, whose branch says nothing about it", async () => {
    const { github, createSession, converse } = await daemonInClone();
    github.open({ headBranch: "main" });
    await converse(await createSession());
    expect(github.calls).toEqual([]);
  });

  test("ends its turn without gh, and the log says why nothing was bound", async () => {
    const { github, session, converse, logged } = await begin();
    github.isInstalled = false;
    await converse(session);
    expect(logged).toMatchObject([{ cause: "gh could not be started (ENOENT)." }]);
  });
});

describe("a review command", () => {
  test("binds its PR when the user types it, with or without gh", async () => {
    const { github, git, createSession, converse } = await daemonInClone();
    git("switch", "--create", "fix");
    github.open({ number: 7, state: "merged" });
    github.open({ number: 8, headBranch: "fix" });
    const session = await createSession();
    await converse(session, "/review 7");
    await converse(session, "/verify-pr");
    github.isInstalled = false;
    await converse(session, `/review ${prUrl(9)}/files`);

    expect((await session.describe()).prs).toMatchObject([
      { url: prUrl(7), state: "merged", source: "review" },
      { url: prUrl(8), state: "open", source: "review" },
      { url: prUrl(9), source: "review" },
    ]);
  });

  test.each(["git@github.com-work:maintainer/widgets.git", "work:maintainer/widgets"])(
    "binds the parent's PR from a fork whose origin is the ssh alias %s",
    async (origin) => {
      const daemon = await daemonInClone({ origin: "maintainer/widgets" });
      Object.assign(daemon.github, { base: "acme/widgets", parent: "acme/widgets" });
      daemon.git("remote", "set-url", "origin", origin);
      const ssh = `#!/bin/sh\n[ "$1" = -G ] && printf 'user git\\nhostname ssh.github.com\\n'\n`;
      writeFileSync(join(daemon.root, "ssh"), ssh, { mode: 0o755 });
      const session = await daemon.createSession();

      await daemon.converse(session, "/review 7");
      daemon.github.isInstalled = false;
      await daemon.converse(session, "/review 8");

      expect(await daemon.urlsOf(session.id)).toEqual([prUrl(7), prUrl(8, "maintainer/widgets")]);
    },
  );

  test("binds nothing when it is relayed, in a channel's session, or about a stranger's PR", async () => {
    const { createSession, converse, untilIdle, snapshot } = await daemonInClone();
    const session = await createSession();
    await session.relay("/review 7");
    await untilIdle(session);
    await converse(session, `/review ${prUrl(7, "outsider/gears")}`);
    await converse(await createSession({ sourceType: "channel" }), "/review 7");

    expect((await snapshot()).bindings).toEqual([]);
  });
});
