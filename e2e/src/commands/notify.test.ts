import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parseConfig } from "@homeward/cli/config/parse-config.ts";
import { desktopCommand } from "@homeward/cli/serve/outlets.ts";
import { expect, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";

const HOSTILE = '$(touch owned) <b>"done"</b> & \\n \u001b[2J';

test("a fix reaches the desktop and a command, with the agent's words as text", async () => {
  const user = await gitHubUser();
  const [shown, piped] = [join(user.root, "shown"), join(user.root, "piped")];
  const script = `#!/bin/sh\nprintf '%s\\n' "$@" > '${shown}.new' && mv '${shown}.new' '${shown}'\n`;
  for (const name of ["notify-send", "osascript"])
    writeFileSync(join(user.root, name), script, { mode: 0o700 });
  user.configure({
    ...user.config,
    notify: { desktop: true, command: ["tee", piped], fixes: true },
  });
  user.agent.on("[GitHub]", { kind: "reply", text: `${HOSTILE}\nA second line.` });
  const PATH = [user.root, process.env.PATH].join(delimiter);
  const { client } = await user.serve([], { env: { PATH } });
  const sessionId = await boundSession(client, user.pr);
  await afterPoll(client);
  user.pr.failCheck("lint");

  const isTold = () => existsSync(shown) && existsSync(piped) && readFileSync(piped, "utf8") !== "";
  await expect.poll(isTold).toBe(true);
  const reply = HOSTILE.replace("\u001b", "");
  const news = JSON.parse(readFileSync(piped, "utf8"));
  expect(news).toMatchObject({ kind: "fix", sessionId, prUrls: [user.pr.url], outcome: { reply } });
  const [, ...args] = desktopCommand(process.platform, {
    title: "Homeward: 1 fix is done",
    body: news.text,
  });
  expect(readFileSync(shown, "utf8")).toBe(`${args.join("\n")}\n`);
  expect(existsSync(join(user.home.folder, "owned"))).toBe(false);
});

test("a desktop gets text as an argument, which it can read as neither option nor markup", () => {
  const text = { title: "-t", body: '<a href="x">&\\074' };
  expect(desktopCommand("linux", text).slice(-3)).toEqual([
    "--",
    "-t",
    '&lt;a href="x"&gt;&amp;\\\\074',
  ]);
  expect(desktopCommand("darwin", text).slice(-3)).toEqual(["--", text.title, text.body]);
});

test.each([
  ["{}", "no channel has that name"],
  ["{ chat: { type: github } }", "must be a private chat"],
  ["{ chat: { type: telegram, token: a } }", "and it has none"],
])("notify.channel is refused with the channels %s", (channels, message) => {
  const text = `channels: ${channels}\nnotify: { channel: chat }`;
  expect(() => parseConfig(text, "config.yaml", {})).toThrow(new RegExp(`line 2: .*${message}`));
});
