import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { readLiveOwner } from "@homeward/cli/home/owner.ts";
import { serveGitLabStub } from "@homeward/testkit/gitlab-stub";
import { expect, onTestFinished, test } from "vitest";
import { userWithAgents } from "./hooked-user.fixture.ts";

const SILENT = { code: 0, stdout: "", stderr: "" };

async function hookedUser() {
  const user = await userWithAgents({ claude: "2.1.358" });
  await user.homeward(["setup", "--yes"]);

  async function endDaemon(signal: NodeJS.Signals) {
    expect(readLiveOwner(user.home)).toBeDefined();
    await user.endDaemon(signal);
    await expect.poll(() => readLiveOwner(user.home)).toBeUndefined();
  }

  const ranInShell = (command: string, stdout: string, env = {}) =>
    user.fire(
      "PostToolUse",
      { tool_name: "Bash", tool_input: { command }, tool_response: { stdout } },
      env,
    );

  function openPr(env = {}) {
    user.git("switch", "--force-create", "retry");
    const { url } = user.repository.pulls()[0] ?? user.repository.openPull({ branch: "retry" });
    return ranInShell("cd .\ngh pr create --fill", url, env);
  }
  const prs = async () => (await user.sessions()).flatMap((session) => session.prs);
  return { ...user, endDaemon, ranInShell, openPr, prs };
}

test("a hook starts a daemon that was killed, the pull request is bound, and the agent's comments are known", async () => {
  const user = await hookedUser();
  await user.endDaemon("SIGKILL");
  expect(await user.openPr()).toEqual(SILENT);
  await expect.poll(user.prs).toMatchObject([{ number: 1, source: "create" }]);

  const call = {
    tool_name: "Bash",
    tool_input: { command: "gh pr comment 1 --body 'It is mended now, at last.'" },
  };
  await user.fire("PreToolUse", call);
  const body = { at: new Date().toISOString(), ids: ["77"], texts: ["It is mended now, at last."] };
  await user.fire("PostToolUse", { ...call, tool_response: { stdout: "" } });
  // A list takes in any report that the daemon was too slow to answer.
  await user.sessions();
  expect((await user.client().POST("/sessions/attribute-comment", { body })).data).toMatchObject({
    verdict: "agent",
  });
});

test("a daemon that the user stopped stays down, and only the call that opened a pull request is kept for it", async () => {
  const user = await hookedUser();
  const tellSecrets = async () => {
    await user.fire("UserPromptSubmit", { prompt: "The password is swordfish." });
    await user.ranInShell("gh issue comment 3 --body swordfish", "swordfish");
    await user.fire("Stop", { last_assistant_message: "So it is swordfish." });
  };
  await tellSecrets();
  await user.endDaemon("SIGTERM");
  await tellSecrets();
  await user.ranInShell("git push # swordfish", "remote: https://git.example.com/a/b/pulls/7");
  await user.openPr();
  expect(JSON.stringify(user.filesIn("home"))).not.toContain("swordfish");
  expect(existsSync(user.pathOf("home/hooks/starting"))).toBe(false);

  await user.serve([], { env: user.env });
  await expect.poll(user.prs).toHaveLength(1);
});

test("a push that GitLab answers with a link is kept too, and binds its terminal's conversation", async () => {
  const user = await hookedUser();
  const gitlab = await serveGitLabStub({ clock: Date });
  onTestFinished(gitlab.close);
  const { url } = gitlab.project().openMergeRequest({ branch: "retry" });
  await user.endDaemon("SIGTERM");
  const lab = { type: "gitlab", baseUrl: gitlab.baseUrl, token: gitlab.token };
  user.configure({ channels: { lab: { ...lab, deliverToBoundSessions: true } } });
  user.git("switch", "--force-create", "retry");
  user.git("remote", "set-url", "origin", `${gitlab.baseUrl}/acme/tools/widgets.git`);
  await user.ranInShell("git push", `remote: View merge request for retry:\nremote:   ${url}`);

  await user.serve([], { env: user.env });
  await expect.poll(user.prs).toMatchObject([{ url }]);
});

test("a hook that is given a copy of the home folder does not reach the original's daemon", async () => {
  const user = await hookedUser();
  cpSync(user.home.folder, user.pathOf("copy"), { recursive: true });
  // Or the hook would start a daemon for the copy.
  user.write("copy/hooks/stopped", "0");
  const event = { session_id: "copied", cwd: user.workspace, hook_event_name: "Stop" };
  const args = ["hook", "claude", "report", "--home", user.pathOf("copy")];

  expect(await user.homeward(args, JSON.stringify(event))).toEqual(SILENT);

  // A report is left only if no daemon took it.
  expect(readdirSync(user.pathOf("copy/hooks/missed"))).toHaveLength(1);
});

test("a hook stands down in a hosted session and in claude -p, and is silent about any fault", async () => {
  const user = await hookedUser();
  expect(await user.openPr({ HOMEWARD_HOSTED: "1" })).toEqual(SILENT);
  expect(await user.openPr({ CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).toEqual(SILENT);
  expect(await user.prs()).toEqual([]);

  expect(await user.fire("Stop", {}, {}, "not JSON")).toEqual(SILENT);
  expect(await user.fire("Stop", {}, { NODE_OPTIONS: "--no-such-flag" })).toEqual(SILENT);
  user.write("noisy.cjs", 'console.log("Loaded.");');
  const noisy = { NODE_OPTIONS: `--require=${user.pathOf("noisy.cjs")}` };
  expect(await user.fire("Stop", {}, noisy)).toEqual(SILENT);
  expect(await user.ranInShell("gh pr view 1\n".repeat(7000), "")).toEqual(SILENT);
  expect(await user.homeward(["hook", "nobody", "--what"])).toEqual(SILENT);
  rmSync(user.pathOf("home/hooks"), { recursive: true });
  expect(await user.fire("Stop")).toEqual(SILENT);
});

test("a waiting hook hands over an offer, and nothing that was printed before it", async () => {
  const user = await hookedUser();
  const offer = "[Homeward delivery 1: *]\n\n$HOME [Homeward delivery 2";
  const launcher = user.read("home/hooks/homeward-hook");
  user.write("home/hooks/homeward-hook", launcher.replaceAll("main.ts", "gone.ts"));
  user.install("homeward", `echo Loaded.; printf %s '${offer}'`);
  expect(await user.fire("Stop")).toEqual({ code: 2, stdout: "", stderr: `${offer}\n` });
});

test("after an upgrade has moved the program, the hooks find it on the PATH, and the daemon mends them", async () => {
  const user = await hookedUser();
  const launcher = user.read("home/hooks/homeward-hook");
  const [, program] = /then set -- (.*) "\$@"; else/.exec(launcher)!;
  user.write("home/hooks/homeward-hook", launcher.replaceAll("main.ts", "gone.ts"));
  user.install("homeward", `exec ${program} "$@"`);
  await user.endDaemon("SIGKILL");

  await user.openPr();
  await expect.poll(user.prs).toHaveLength(1);
  expect(user.read("home/hooks/homeward-hook")).toBe(launcher);
});
