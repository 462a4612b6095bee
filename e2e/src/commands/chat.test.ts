import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startBotApi, startChatServer } from "@homeward/adapter/platforms.fixture";
import { createClient, unwrap } from "@homeward/sdk";
import { expect, onTestFinished, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";

const EXAMPLE = join(import.meta.dirname, "../../../examples/websocket-channel/channel.ts");
const maintainer = { id: "42", name: "Maintainer" };

test("on Telegram, a failed check leads through /approve to the labelled reply", async () => {
  const telegram = await startBotApi(Date.now);
  onTestFinished(telegram.close);
  const { agent, config, configure, pr, serve } = await gitHubUser();
  const channel = {
    ...telegram.config,
    token: "$TELEGRAM_TOKEN",
    allowedUsers: [42],
    multiSession: true,
  };
  configure({ ...config, channels: { ...config.channels, telegram: channel } });
  agent.on(
    "lint",
    { kind: "shell", command: "git push", ask: true, result: { output: "", exitCode: 0 } },
    { kind: "reply", text: "Fixed `a < b`, and **pushed**." },
  );
  const daemon = await serve([], { env: { TELEGRAM_TOKEN: telegram.config.token } });
  await boundSession(daemon.client, pr);
  const sent = () => telegram.messages.map((message) => message.sent);

  telegram.say(maintainer, "/session follow 9517 uploads");
  await expect.poll(sent).toEqual([expect.stringContaining(`Task uploads follows ${pr.url}`)]);
  pr.failCheck("lint");
  await expect.poll(() => sent()[1] ?? "").toMatch(/^\[uploads\] Permission required.*git push/s);
  const [approve, id] = /^\/approve (\S+)/m.exec(sent()[1]!)!;
  telegram.say(maintainer, approve);

  await expect
    .poll(() => sent().slice(2))
    .toEqual([
      `[uploads] Approved: ${id}`,
      "[uploads] Fixed <code>a &lt; b</code>, and <b>pushed</b>.",
    ]);
  expect(agent.prompts().at(-1)).toMatchObject({ history: ["Open a PR."] });
  expect(telegram.seen.earlyRetries).toBe(0);
  expect(pr.posted()).toEqual([]);
  const { code, stderr } = await daemon.stop();
  expect(code).toBe(0);
  expect(stderr).not.toContain(telegram.config.token);
});

test("the WebSocket example loads from beside the config file, and streams under its label", async () => {
  const server = await startChatServer(Date.now);
  onTestFinished(server.close);
  const { agent, config, configure, home, serve } = await gitHubUser();
  const channel = { type: "module", module: "./channel.mts", options: { url: server.url } };
  configure({
    ...config,
    channels: { lobby: { ...channel, allowedUsers: ["42"], multiSession: true } },
  });
  copyFileSync(EXAMPLE, join(home.folder, "channel.mts"));
  agent.on(
    "hello",
    { kind: "reply", text: "One, " },
    { kind: "hold", gate: "second" },
    { kind: "reply", text: "two." },
    { kind: "hold", gate: "end" },
  );
  const daemon = await serve();

  server.say(maintainer, "hello", "group");
  await expect.poll(() => server.texts("chunk")).toEqual(["[Maintainer · default] One, "]);
  agent.release("second");
  await expect.poll(() => server.texts("chunk")).toEqual(["[Maintainer · default] One, ", "two."]);
  agent.release("end");
  await expect.poll(() => server.texts("message")).toEqual(["[Maintainer · default] One, two."]);
  expect((await daemon.stop()).code).toBe(0);
});

test("!command, a photo and a marker reach the session's directory, and only the daemon's token runs one", async () => {
  // Its clock runs fast, so that its rates hold nothing up.
  const telegram = await startBotApi(() => Date.now() * 1000);
  onTestFinished(telegram.close);
  const { agent, config, configure, home, relayCredential, serve, workspace } = await gitHubUser();
  const channel = { ...telegram.config, allowedUsers: [42], multiSession: true, shell: true };
  configure({ ...config, channels: { telegram: channel } });
  agent.on("look", { kind: "reply", text: "Here. [FILE: made.txt] [FILE: .env]" });
  const daemon = await serve();
  const shown = () => telegram.messages.map((message) => message.shown.trim());
  const date = Math.floor(Date.now() / 1000);

  telegram.say(maintainer, "!printf made > made.txt; touch .env; pwd; exit 3", "direct", { date });
  telegram.sendPhoto(maintainer, Buffer.from("GIF89a"), "look");
  await expect
    .poll(shown)
    .toEqual([
      expect.stringMatching(
        new RegExp(`^\\[default\\]\\s+\\$ printf.*\n${workspace}\\s+Exit code 3`),
      ),
      expect.stringMatching(/^\[default\]\s+Here\.$/),
      expect.stringMatching(/^\[default\]\s+\.env was not sent\. It is a dotfile/),
    ]);
  expect(telegram.files.map(String)).toEqual(["made"]);
  const { text } = agent.prompts().at(-1)!;
  expect(readFileSync(/image: (.*\.gif)\)/.exec(text)![1]!, "utf8")).toBe("GIF89a");

  const [session] = (await unwrap(daemon.client.GET("/sessions"))).sessions;
  const call = { params: { path: { id: session!.sessionId } }, body: { command: "true" } };
  const statusWith = async (token: string) =>
    (await createClient({ ...daemon, token }).POST("/session/{id}/shell", call)).response.status;
  const tokens = [
    daemon.token,
    relayCredential(),
    JSON.parse(readFileSync(join(home.folder, "hooks/daemon.json"), "utf8")).token,
  ];
  expect(await Promise.all(tokens.map(statusWith))).toEqual([200, 401, 401]);
});

const CHANNEL_WITH_LOGIN = `export default (_, host) => ({
  isPublic: false,
  dialect: { limit: { size: 500, unit: "bytes" }, escape: (text) => text },
  send: async () => ({ outcome: "sent" }),
  async login({ showCode, ask }) {
    showCode("https://chat.example/scan");
    return { token: "secret-" + (await ask("Number: ")) };
  },
  async check() {
    if (host.credentials()?.token !== "secret-123") throw new Error("It is not logged in.");
    return "It is logged in.";
  },
});`;

test("login draws a QR code and keeps the token private, where doctor's check of a module finds it", async () => {
  const { config, configure, home, run } = await gitHubUser();
  const channel = { type: "module", module: "./channel.mjs", allowedUsers: ["42"] };
  const missing = { ...channel, module: "./missing.mjs" };
  configure({ ...config, channels: { "../in": channel, out: channel, missing } });
  writeFileSync(join(home.folder, "channel.mjs"), CHANNEL_WITH_LOGIN);

  const { code, stdout } = await run(["login", "../in"], { input: " 123\r\n" });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^([█▀▄ ]{29}\n){15}https:\/\/chat\.example\/scan\n/);
  expect(stdout).not.toContain("secret");
  expect(statSync(join(home.loginsFolder, "..%2Fin.json")).mode & 0o777).toBe(0o600);

  const findings = (await run(["doctor"])).stdout.match(/^. channel .*/gm);
  expect(findings).toEqual([
    "✓ channel ../in: It is logged in.",
    "✗ channel out: It is not logged in.",
    expect.stringContaining("✗ channel missing: The channel missing cannot be loaded"),
  ]);
});
