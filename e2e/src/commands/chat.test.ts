import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { startBotApi, startChatServer } from "@homeward/adapter/platforms.fixture";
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
