import { expect, onTestFinished, test } from "vitest";
import { createTestHost } from "../../chat/host.fixture.ts";
import { weixinSchema } from "./config.ts";
import { startIlink, TOKEN } from "./ilink-server.fixture.ts";
import { logIn } from "./login.ts";

const CONFIRMED = { status: "confirmed", bot_token: TOKEN, ilink_user_id: "o9cq@im.wechat" };

async function start() {
  const { host, login } = createTestHost();
  const weixin = await startIlink(host.now);
  onTestFinished(weixin.close);
  const shown: string[] = [];
  const numbers = ["111", "222"];
  const dialog = {
    showCode: (content: string) => shown.push(content.replace(/.*\//, "")),
    say: (text: string) => shown.push(text),
    ask: async (question: string) => (shown.push(question) && numbers.shift()) || "",
    signal: new AbortController().signal,
  };
  const atOnce = (_: number, run: () => void) => {
    run();
    return () => {};
  };
  function run(statuses: object[], token?: string) {
    weixin.login.statuses.push(...statuses);
    const config = weixinSchema.parse({ ...weixin.config, token });
    return logIn(config, { ...host, after: atOnce }, dialog);
  }
  return { weixin, shown, login, run };
}

const statuses = (...names: string[]) => names.map((status) => ({ status }));

test("a login outlasts an expired code, a redirect and a wrong number, and shows no token", async () => {
  const { run, shown, weixin } = await start();
  const { baseUrl } = weixin.server;
  const credentials = await run([
    ...statuses("wait", "expired"),
    { status: "scaned_but_redirect", redirect_host: new URL(baseUrl).host },
    ...statuses("need_verifycode", "need_verifycode", "scaned", "scaned"),
    { ...CONFIRMED, baseurl: `${baseUrl}/` },
  ]);
  expect(credentials).toMatchObject({ token: TOKEN, baseUrl: `${baseUrl}/` });
  expect(weixin.login.asked.flatMap((query) => query.verify_code ?? [])).toEqual(["111", "222"]);
  expect(shown).toEqual([
    "Scan this with Weixin on your phone.",
    "code-1",
    "That code has expired.",
    "Scan this with Weixin on your phone.",
    "code-2",
    "Type the number that your phone shows: ",
    "That was not it. Type the number that your phone shows: ",
    "Scanned. Confirm it on your phone.",
    "Your id, for allowedUsers, is o9cq@im.wechat",
  ]);
});

test("a login gives up after three codes", async () => {
  const { run, weixin } = await start();
  await expect(run(statuses("expired", "verify_code_blocked"))).rejects.toThrow(/None of 3 codes/);
  expect(weixin.login.codes).toBe(3);
});

test("a login is not led to a host that is not Weixin's", async () => {
  const { run } = await start();
  const redirect = { status: "scaned_but_redirect", redirect_host: "weixin.invalid" };
  for (const answer of [redirect, { ...CONFIRMED, baseurl: "https://weixin.invalid" }]) {
    await expect(run([answer])).rejects.toThrow(/weixin.invalid, which is not Weixin's/);
  }
});

test("a bot that is connected already keeps its login, if we have it", async () => {
  const { login, run } = await start();
  await expect(run(statuses("binded_redirect"))).rejects.toThrow(/connected already/);
  login.credentials = { token: "kept" };
  expect(await run(statuses("binded_redirect"))).toEqual({ token: "kept" });
});

test("a login that the config's token would hide is refused", async () => {
  await expect((await start()).run([CONFIRMED], "from-config")).rejects.toThrow(/Remove it first/);
});
