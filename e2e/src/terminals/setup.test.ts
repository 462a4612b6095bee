import { spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { chmodSync, existsSync, lstatSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { watch } from "../user/homeward.fixture.ts";
import { userWithAgents } from "./hooked-user.fixture.ts";

const ALL = {
  claude: "2.1.358",
  codex: "0.177.3",
  gemini: "0.72.0",
  qwen: "0.24.4",
  opencode: "1.19.5",
};

test("setup asks, hooks every agent, changes nothing the second time, and is undone to the byte", async () => {
  const user = await userWithAgents(ALL);
  const claude =
    '{"model":"opus","hooks":{"Stop":[{"hooks":[{"type":"command","command":"say done"}]}]}}';
  const gemini = '{\n    // Mine.\n    "theme": "dark"\n}\n';
  user.write("dotfiles/claude.json", claude);
  user.write(".gemini/settings.json", gemini);
  chmodSync(user.pathOf(".gemini/settings.json"), 0o666);
  mkdirSync(user.pathOf(".claude"));
  symlinkSync(user.pathOf("dotfiles/claude.json"), user.pathOf(".claude/settings.json"));

  const declined = await user.homeward(["setup"], "n\n");
  expect(declined).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /Hooks need review.*only as your own message.*Nothing was changed/s,
    ),
  });
  expect(user.read("dotfiles/claude.json")).toBe(claude);

  const { stdout } = await user.homeward(["setup"], "y\ny\nn\n");
  expect(user.read("ran")).toMatch(/npm install --global \S+claude-agent-acp\n(?!npm)/);
  expect(stdout).toMatch(
    /codex in a terminal: It runs no hook until you trust it.*qwen in a terminal: Hooked/s,
  );
  expect(user.read("dotfiles/claude.json")).toMatch(/say done.*asyncRewake/s);
  expect(lstatSync(user.pathOf(".claude/settings.json")).isSymbolicLink()).toBe(true);

  const folders = ["dotfiles", ".codex", ".gemini", ".qwen", ".config/opencode"];
  const hooked = folders.map(user.filesIn);
  expect((await user.homeward(["setup", "--yes"])).stdout).toContain("There is nothing to change.");
  expect(folders.map(user.filesIn)).toEqual(hooked);

  expect(await user.homeward(["setup", "--remove", "--yes"])).toMatchObject({ code: 0 });
  expect([user.read("dotfiles/claude.json"), user.read(".gemini/settings.json")]).toEqual([
    claude,
    gemini,
  ]);
  expect(lstatSync(user.pathOf(".gemini/settings.json")).mode & 0o777).toBe(0o666);
  expect(
    [".codex", ".qwen", ".config"].filter((folder) => existsSync(user.pathOf(folder))),
  ).toEqual([]);
});

test("a settings file that cannot be parsed stops setup before anything is written", async () => {
  const user = await userWithAgents({ claude: ALL.claude, qwen: ALL.qwen });
  user.write(".qwen/settings.json", '{\n  "theme": dark\n}');
  expect(await user.homeward(["setup", "--yes"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /\.qwen\/settings.json: it is not valid JSON .*line 2.*Nothing was changed/,
    ),
  });
  expect(existsSync(user.pathOf(".claude"))).toBe(false);
});

test("a link to a file that is not there is left alone", async () => {
  const user = await userWithAgents({ qwen: ALL.qwen });
  mkdirSync(user.pathOf(".qwen"));
  symlinkSync(user.pathOf("unmounted/qwen.json"), user.pathOf(".qwen/settings.json"));
  expect((await user.homeward(["setup", "--yes"])).stderr).toMatch(/a link .*Nothing was changed/);
});

test("an old Claude Code gets no waiting hook, and doctor says what that means, and notices an upgrade", async () => {
  const user = await userWithAgents({ claude: "2.0.5", "claude-agent-acp": "1" });
  const { stdout } = await user.homeward(["setup", "--yes"]);
  expect(user.read(".claude/settings.json")).not.toMatch(/asyncRewake|Interrupt/);
  expect(stdout).toMatch(/claude in a terminal: Version 2.0.5 is older .* once you have quit them/);

  user.install("claude", `echo ${ALL.claude}`);
  expect((await user.homeward(["doctor"])).stdout).toContain("Its hooks are for another version");
});

test("setup takes up gh's login, and installs a service that --remove takes out", async () => {
  const user = await userWithAgents({ qwen: ALL.qwen });
  const { useLocalGh: _, ...channel } = user.config.channels.github;
  user.configure(
    `# Mine.\nchannels:\n  github: ${JSON.stringify({ ...channel, token: "$UNSET" })}\n`,
  );
  renameSync(user.pathOf("home/config.yaml"), user.pathOf("mine.yaml"));
  symlinkSync(user.pathOf("mine.yaml"), user.pathOf("home/config.yaml"));
  // It starts what the unit names, as systemd would.
  user.install(
    "systemctl",
    `echo "$@" >> "$HOME/ran"
    [ "$2" = enable ] || exit 0
    eval "$(sed -n 's/^ExecStart=//p' "$HOME/.config/systemd/user/homeward.service") --port 0" >/dev/null 2>&1 &`,
  );
  const { stdout, stderr } = await user.homeward(["setup", "--yes"]);
  expect(user.read("mine.yaml")).toMatch(/^# Mine.*useLocalGh"?: true/s);
  expect(stdout).toContain("daemon: Running");
  expect(stderr).not.toContain("Started Homeward");

  await user.homeward(["setup", "--remove", "--yes"]);
  expect(user.read("ran")).toContain("--user disable --now homeward");
  expect(existsSync(user.pathOf(".config/systemd/user/homeward.service"))).toBe(false);
});

test("setup leaves a GitHub App's channel alone, which gh's login would make invalid", async () => {
  const user = await userWithAgents({ qwen: ALL.qwen });
  const { useLocalGh: _, ...channel } = user.config.channels.github;
  const pem = { type: "pkcs1", format: "pem" } as const;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const app = { id: 1, privateKey: privateKey.export(pem) };
  user.configure({ channels: { github: { ...channel, app } } });

  const { stdout } = await user.homeward(["setup"], "n\n");
  expect(stdout).toMatch(/This will:.*Qwen Code: add hooks/s);
  expect(stdout).not.toContain("useLocalGh");
});

test("setup does not end the program that has a killed daemon's process id by now", async () => {
  const user = await userWithAgents({ qwen: ALL.qwen });
  const daemon = await user.serve();
  await daemon.stop("SIGKILL");
  const other = watch(spawn("cat"));
  const owner = JSON.parse(user.read("home/owner.json"));
  user.write("home/owner.json", JSON.stringify({ ...owner, pid: other.child.pid }));
  user.install("systemctl", `[ "$2" != enable ]`);

  expect((await user.homeward(["setup", "--yes"])).stderr).toContain("could not be installed");
  other.child.stdin!.end();
  expect((await other.ended).code).toBe(0);
});
