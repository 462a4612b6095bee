import { readFileSync } from "node:fs";
import { MINUTE_MS } from "@homeward/base";
import { findDaemon } from "@homeward/cli/home/find-daemon.ts";
import { readLiveOwner } from "@homeward/cli/home/owner.ts";
import { streamEvents, unwrap } from "@homeward/sdk";
import { startModel } from "@homeward/testkit/loopback-model";
import { prepareTerminal, type TerminalAgentName } from "@homeward/testkit/real-agents";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { userInClone } from "../binding/user.fixture.ts";

const OPEN_A_PR = [
  "git switch --create retry",
  "git commit --allow-empty -m Retry",
  "git push --set-upstream origin HEAD",
  'gh pr create --title "Retry uploads" --body "Three times."',
].join(" && ");

const TIMEOUT = { timeout: 8 * MINUTE_MS };

/** A user who has run `homeward setup`, and has had their agent open a pull request in a terminal. */
async function afterOpeningPr(name: TerminalAgentName) {
  const user = await userInClone();
  const model = await startModel();
  onTestFinished(model.close);
  const terminal = prepareTerminal(name, {
    home: user.root,
    cwd: user.workspace,
    modelUrl: model.baseUrl,
    env: { ...user.env, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE ?? "" },
  });
  // Claude Code keeps this token from its hooks, and so from a daemon that one of them starts.
  const { CLAUDE_CODE_OAUTH_TOKEN } = terminal.env;
  const claude = { mode: "default", env: { CLAUDE_CODE_OAUTH_TOKEN } };
  user.configure({
    agents: name === "claude" ? { claude } : {},
    channels: { github: { ...user.config.channels.github, pollInterval: 1000 } },
  });
  let lastSeen = "";
  onTestFailed(() => console.log(lastSeen));
  onTestFinished(async () => {
    lastSeen =
      (await terminal.screen()).replace(/\s*\n/g, "\n") + readFileSync(user.home.logFile, "utf8");
    await terminal.close();
    // Its last hooks would start a daemon for a home folder that is about to go.
    await homeward("setup", "--remove", "--yes", "--no-service");
  });
  const homeward = (...args: string[]) => user.run(args, { env: terminal.env });

  const setup = await homeward("setup", "--yes", "--no-service", "--agent", name);
  expect(setup, setup.stdout + setup.stderr).toMatchObject({ code: 0 });
  await terminal.open();
  model.on(
    "Make uploads retry",
    { kind: "shell", command: OPEN_A_PR },
    { kind: "reply", text: "The PR is open." },
  );
  await terminal.send("Make uploads retry");
  await terminal.until(/The PR is open/);
  await expect
    .poll(user.sessions)
    .toMatchObject([{ agent: name, prs: [{ source: "create" }], terminal: { state: "idle" } }]);
  const [pr] = user.repository.pulls();

  const heard = (text: string) => model.prompts().filter((prompt) => prompt.text.includes(text));
  const events = async () =>
    (await unwrap(user.client().GET("/channels/events"))).events.toSorted((a, b) => a.id - b.id);

  async function untilEvents(...reasons: string[]) {
    await terminal.until(
      async () =>
        String((await events().catch(() => [])).map(({ reason }) => reason)) === String(reasons),
    );
  }

  async function transcript() {
    const [{ sessionId }] = await user.sessions();
    const seen = [];
    for await (const event of streamEvents(findDaemon({ home: user.home.folder }), sessionId, {
      lastEventId: 0,
    })) {
      if (event.type === "replay_complete") break;
      seen.push(event);
    }
    return JSON.stringify(seen);
  }

  const killDaemon = () => process.kill(readLiveOwner(user.home)!.pid, "SIGKILL");
  return { ...user, model, terminal, pr, homeward, heard, untilEvents, transcript, killDaemon };
}

/** The same conversation went on, though its text may have been wrapped. */
const IN_THE_SAME_CONVERSATION = [
  { history: expect.arrayContaining([expect.stringContaining("Make uploads retry")]) },
];

test.for(["claude", "codex", "qwen", "opencode"] as const)(
  "%s is woken in its open terminal, through a kill of the daemon, and after it has closed",
  TIMEOUT,
  async (name) => {
    const user = await afterOpeningPr(name);
    const { model, terminal, pr, heard } = user;

    await terminal.write("half a thought");
    model.on("Rename the helper", { kind: "reply", text: "It is renamed." });
    pr.comment("reviewer", "Rename the helper.");
    await terminal.until(/It is renamed/);
    await user.untilEvents("turn_ended");
    expect(await terminal.screen()).toMatch(/Homeward[\s\S]*half a thought/);
    expect(await user.transcript()).toContain("It is renamed.");

    model.on(
      "Add a test",
      { kind: "hold", gate: "killed" },
      { kind: "reply", text: "It has a test." },
    );
    pr.comment("reviewer", "Add a test.");
    await terminal.until(() => heard("Add a test").length > 0);
    user.killDaemon();
    model.release("killed");
    await user.untilEvents("turn_ended", "turn_ended");

    // The user goes back to main. Only some agents can go on in a worktree.
    await terminal.quit();
    user.git("switch", "main");
    await terminal.until(async () => (await user.sessions())[0].terminal?.state === "closed");
    model.on("Mind the typo", { kind: "shell", command: "git commit --allow-empty -m Typo" });
    pr.comment("reviewer", "Mind the typo.");
    if (name === "qwen" || name === "opencode") {
      expect((await user.homeward("status")).stdout).toContain(
        "is on main, but the pull request is on retry",
      );
      model.on("Mind the typo", { kind: "reply", text: "I cannot from here." });
      await user.homeward("release", String(pr.number));
    }
    await user.untilEvents("turn_ended", "turn_ended", "turn_ended");
    if (name === "claude" || name === "codex") {
      expect(user.git("log", "-1", "--format=%s", "retry")).toBe("Typo");
      await expect.poll(() => user.git("worktree", "list").split("\n")).toHaveLength(1);
    }
    expect(user.git("log", "-1", "--format=%s")).toBe("Begin");

    for (const text of ["Rename the helper", "Add a test", "Mind the typo"])
      expect(heard(text)).toMatchObject(IN_THE_SAME_CONVERSATION);
  },
);

test(
  "gemini keeps an event waiting while it is open, through a kill of the daemon, and gets it once closed",
  TIMEOUT,
  async () => {
    const user = await afterOpeningPr("gemini");
    user.pr.comment("reviewer", "Rename the helper.");
    await user.untilEvents("admitted");
    expect((await user.homeward("status")).stdout).toContain("cannot be woken in place");

    user.killDaemon();
    await user.terminal.quit();
    await user.untilEvents("turn_ended");
    expect(user.heard("Rename the helper")).toMatchObject(IN_THE_SAME_CONVERSATION);
  },
);
