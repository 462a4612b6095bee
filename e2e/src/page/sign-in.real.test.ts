import { execFileSync } from "node:child_process";
import { programCommand } from "@homeward/testkit/programs";
import { expect, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

async function serve() {
  const user = scratchHome();
  user.configure({ channels: {} });
  const daemon = await user.serve();
  const [, link] = await daemon.waitFor(/page: (\S+)/);
  return { ...daemon, link: link! };
}

test("the page's files need no token, hold none, and come with a strict policy", async () => {
  const { baseUrl, token } = await serve();
  for (const path of ["/", "/page.js", "/page.css"]) {
    const response = await fetch(baseUrl + path);
    const policy = response.headers.get("Content-Security-Policy");
    expect(response.status).toBe(200);
    expect(await response.text()).not.toContain(token);
    expect(policy).toContain("default-src 'none'");
    // An image in a tool call is shown from its own bytes, which makes no request.
    expect(policy.replace("img-src 'self' data:", "")).not.toMatch(/unsafe|https?:|data:|\*/);

    const headers = { "If-None-Match": response.headers.get("ETag")! };
    expect((await fetch(baseUrl + path, { headers })).status).toBe(304);
  }
  expect((await fetch(`${baseUrl}/sessions`)).status).toBe(401);
});

test("the printed link signs in for good, and its token leaves the address bar", async () => {
  const { link, baseUrl, token } = await serve();
  const page = await openPage(link);
  await expectText(page.getByRole("heading"), "Start your first session");
  expect(page.url()).toBe(`${baseUrl}/#/sessions`);

  await page.reload();
  await expectText(page.getByRole("main"), "homeward run");
  await page.goBack();
  expect(page.url()).not.toContain(token);
});

test("a wrong token is named as the cause, and a pasted link signs in to the view asked for", async () => {
  const { link, baseUrl } = await serve();
  const page = await openPage(`${baseUrl}/#/health`);
  for (const wrong of ["guess", "令牌"]) {
    await page.getByLabel("Link or token").fill(wrong);
    await button(page, "Sign in").click();
    await expectText(page.getByRole("alert"), "rejected that token");
  }

  await page.getByLabel("Link or token").fill(` ${link} `);
  await button(page, "Sign in").click();
  await expectText(page.getByRole("main"), "No channel is running");

  await button(page, "Sign out of this browser").click();
  await page.reload();
  await button(page, "Sign in").waitFor();
});

test("an old link leaves a good token alone, and signing out leaves nothing to see", async () => {
  const site = await startSite();
  await site.startSession("Retry uploads");
  const page = await openPage(site.link);
  await page.getByText("Retry uploads").waitFor();
  await page.goto(`${site.baseUrl}/#token=old`);
  await expectText(page.getByRole("status"), "You are still signed in");
  await expectAccessible(page);
  await page.reload();
  await page.getByText("Retry uploads").waitFor();

  const otherTab = await page.context().newPage();
  await otherTab.goto(site.baseUrl);
  await otherTab.getByText("Retry uploads").waitFor();
  await page.getByRole("link", { name: "Health" }).click();
  await button(page, "Sign out of this browser").click();
  await button(otherTab, "Sign in").waitFor();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  await site.stop();
  await otherTab.getByLabel("Link or token").fill("anything");
  await button(otherTab, "Sign in").click();
  await expectText(otherTab.getByRole("alert"), "did not answer");

  // Nor does a token that is put past the form bring back what the tab had read.
  await page.evaluate(() => localStorage.setItem("homeward.token", "anything"));
  await otherTab.getByText("Reconnecting").waitFor();
  expect(await otherTab.content()).not.toContain("Retry uploads");
});

test("the language and the theme follow the browser, until they are chosen", async () => {
  const page = await openPage((await serve()).link, { locale: "zh-CN", colorScheme: "dark" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await expectText(page.getByRole("heading"), "开始第一个会话");
  expect(await page.locator("html").getAttribute("lang")).toBe("zh-CN");
  expect(await background()).not.toBe("rgb(255, 255, 255)");

  await button(page, "English").click();
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await expectText(page.getByRole("heading"), "Start your first session");
  expect(await background()).toBe("rgb(255, 255, 255)");
});

test("the API reference has every operation of the served contract, and links its schemas", async () => {
  const { link, baseUrl, token } = await serve();
  const contract = await (await fetch(`${baseUrl}/openapi.yaml`)).text();
  const page = await openPage(link);
  await page.getByRole("link", { name: "API" }).click();
  const operations = page.locator(".topic-index .method");
  await expect.poll(() => operations.count()).toBe(contract.match(/^ +operationId:/gm)!.length);

  for (const topic of await page.locator(".topic-index div a").all()) {
    await topic.dispatchEvent("click");
    await topic.and(page.locator("[aria-current=page]")).waitFor();
  }
  await page.getByRole("searchbox").fill("queue a prompt");
  await operations.click();
  await expectText(page.locator(".view pre"), `curl -X POST '${baseUrl}/session/`);
  await expectText(page.locator(".answer"), "Not admitted; try later");
  await page.locator(".view").getByRole("link", { name: "IdempotencyKey", exact: true }).click();
  await expectText(page.locator(".view"), "maxLength 200");
  expect(page.url()).toBe(`${baseUrl}/#/api/IdempotencyKey`);

  async function runExample(operation: string, path: string) {
    await page.goto(`${baseUrl}/#/api/${operation}`);
    const example = await page.locator("pre", { hasText: `${baseUrl}${path}'` }).textContent();
    const script = `curl() { "$CURL" -q --silent --fail "$@"; }; ${example}`;
    const env = { CURL: programCommand("curl"), TOKEN: token };
    return JSON.parse(execFileSync("/bin/sh", ["-c", script], { env, encoding: "utf8" }));
  }
  expect(await runExample("listWorkspaces", "/workspaces")).toHaveProperty("workspaces");
  expect((await runExample("archiveSessions", "/sessions/archive")).notFound).toHaveLength(1);
});
