import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { startBotApi } from "@homeward/adapter/platforms.fixture";
import { serveGitLabStub } from "@homeward/testkit/gitlab-stub";
import { expect, onTestFinished, test } from "vitest";
import { userInClone } from "./user.fixture.ts";

async function troubles(user, options?) {
  const { code, stdout } = await user.run(["doctor", "--json"], options);
  const lines = JSON.parse(stdout)
    .findings.filter(({ verdict, subject }) => verdict !== "ok" && subject !== "daemon")
    .map(({ verdict, subject, detail, remedy }) => `${verdict} ${subject}: ${detail} ${remedy}`);
  return { code, stdout, lines };
}

test("a sound set-up has no faults, and is checked without a session, a prompt or a write", async () => {
  const { run, agent, github } = await userInClone();
  const { code, stdout } = await run(["doctor"]);

  expect(code).toBe(0);
  expect(stdout).toContain(
    "acme/widgets: the token can read pull requests, read checks, read Actions, see who may write.",
  );
  expect(stdout).toMatch(
    /✓ gh: Signed in.*✓ agent scripted: .* restores and lists sessions.*No faults/s,
  );
  expect(agent.received().map(({ kind }) => kind)).toEqual(["start"]);
  expect(github.happenings).toEqual([]);
});

test("a fine-grained token is told what it cannot read", async () => {
  const user = await userInClone({ tokenKind: "fine-grained" });
  user.configure({
    ...user.config,
    channels: { github: { ...user.config.channels.github, publicReplies: true } },
  });

  expect(await troubles(user)).toMatchObject({
    code: 1,
    lines: [
      expect.stringMatching(/^fault channel github: .*cannot read notifications.*classic token/),
      expect.stringMatching(/^warning channel github: acme\/widgets: the token cannot read checks/),
    ],
  });
});

test("every fault is reported in one run, each with its remedy, and the token is never printed", async () => {
  const user = await userInClone();
  const agents = { gone: { command: "no-such-agent" }, mute: { command: "true" } };
  user.configure({ ...user.config, agents, workspaces: [{ cwd: join(user.root, "lost") }] });
  user.github.revokeToken(user.github.token);

  const { code, lines, stdout } = await troubles(user);
  expect(code).toBe(1);
  expect(lines).toEqual([
    expect.stringMatching(/^fault workspace: .*lost cannot be read.*Correct it in/),
    expect.stringMatching(/^fault channel github: .*GitHub rejected the token/),
    expect.stringMatching(/^warning gh: .*Run gh auth login/),
    expect.stringMatching(/^fault agent gone: .*was not found. Install it/),
    expect.stringMatching(/^fault agent mute: .*Run true yourself/),
  ]);
  expect(stdout).not.toContain(user.github.token);
});

test("a token whose variable is not set is one fault", async () => {
  const user = await userInClone();
  const github = { ...user.config.channels.github, useLocalGh: false, token: "$UNSET_TOKEN" };
  user.configure({ ...user.config, channels: { github } });
  expect((await troubles(user)).lines).toEqual([expect.stringMatching(/^fault .*UNSET_TOKEN/)]);
});

test("the tokens of chat channels are tried, and never printed", async () => {
  const user = await userInClone();
  const telegram = await startBotApi(Date.now);
  onTestFinished(telegram.close);
  const gitlab = await serveGitLabStub({ clock: Date });
  onTestFinished(gitlab.close);
  const lab = { type: "gitlab", baseUrl: `${gitlab.baseUrl}/api/v4` };
  const channels = {
    bot: { ...telegram.config, allowedUsers: [42] },
    staleBot: { ...telegram.config, token: "7000:revoked" },
    lab: { ...lab, token: gitlab.token },
    staleLab: { ...lab, token: "revoked" },
  };
  user.configure({ ...user.config, channels: { ...user.config.channels, ...channels } });

  const { lines, stdout } = await troubles(user);
  expect(lines).toEqual([
    expect.stringMatching(/^fault channel staleBot: .*cannot sign in.*401.*channel's token/),
    "warning channel staleBot: It hears nobody. Add your id to allowedUsers, or set senderPolicy: pairing.",
    expect.stringMatching(/^fault channel staleLab: .*cannot sign in.*401/),
  ]);
  expect(stdout).not.toContain("revoked");
});

test("a config that cannot be read is a fault that names its line", async () => {
  const user = await userInClone();
  user.configure("agents: {}\nworkspace: []\n");
  expect(await troubles(user)).toMatchObject({
    code: 1,
    lines: [expect.stringMatching(/line 2.*workspaces/)],
  });
});

test("each preset starts its agent's ACP command", async () => {
  const user = await userInClone();
  const commands = {
    claude: "claude-agent-acp",
    codex: "codex-acp",
    gemini: "gemini --acp",
    qwen: "qwen --acp",
    opencode: "opencode acp",
    copilot: "copilot --acp --stdio",
  };
  for (const [program, ...args] of Object.values(commands).map((command) => command.split(" "))) {
    const agent = [user.agent.command, ...user.agent.args].map((word) => `'${word}'`).join(" ");
    const script = `#!/bin/sh\n[ "$*" = "${args.join(" ")}" ] && exec ${agent}\n`;
    writeFileSync(join(user.root, program), script, { mode: 0o755 });
  }
  user.configure({ channels: user.config.channels });

  const { stdout } = await user.run(["doctor"], { env: { PATH: `${user.root}:${user.env.PATH}` } });
  expect(stdout.match(/(?<=✓ agent )\w+/g)).toEqual(Object.keys(commands));
});

test("an agent that is logged out is a fault of doctor's, and run says so itself", async () => {
  const user = await userInClone();
  user.agent.setLoggedOut(true);

  expect(await troubles(user)).toMatchObject({
    code: 1,
    lines: [expect.stringMatching(/^fault agent scripted: It is not logged in.* Log in with/)],
  });
  const { code, stderr } = await user.run(["run", "Fix it."]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/The agent scripted is not logged in .* Log in with its own program.\n$/);
  expect(user.agent.prompts()).toEqual([]);
});

test("doctor warns of an agent whose configured mode asks for no permission", async () => {
  const user = await userInClone();
  const scripted = { ...user.config.agents.scripted, mode: "yolo" };
  user.configure({ ...user.config, agents: { scripted } });

  const { code, stdout } = await user.run(["doctor"]);

  expect(code).toBe(0);
  expect(stdout).toMatch(
    /agent scripted: .*with no permission prompt.*runs commands without asking/s,
  );
});

test("with a remote on Aone, a1 must be installed, and recent enough", async () => {
  const user = await userInClone();
  user.git("remote", "add", "aone", "git@gitlab.alibaba-inc.com:acme/gears.git");
  const env = { PATH: [user.root, user.env.PATH].join(delimiter) };
  async function withA1(script: string) {
    writeFileSync(join(user.root, "a1"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return (await troubles(user, { env })).lines;
  }

  expect(await withA1("exit 127")).toEqual([
    expect.stringMatching(/^warning a1: .*acme\/gears.*Install a1/),
  ]);
  expect(await withA1("echo a1 0.1.89")).toEqual([expect.stringContaining("Upgrade to 0.1.90")]);
  expect(await withA1("echo a1 0.1.100")).toEqual([]);
});
