import { DatabaseSync } from "node:sqlite";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { openSession } from "./session.fixture.ts";
import { startSite } from "./site.fixture.ts";

test("a new session streams its Markdown, and folds its tool calls", async () => {
  const site = await startSite();
  site.agent.on(
    "flaky",
    { kind: "shell", command: "npm test", result: { output: "14 passed", exitCode: 0 } },
    { kind: "reply", text: "It was **a race" },
    { kind: "hold", gate: "rest" },
    { kind: "reply", text: "** in `upload.ts`." },
  );
  const page = await openPage(site.link);
  await button(page, "New session").click();
  await page.getByLabel("What should the agent do?").fill("Fix the flaky test");
  await page.getByRole("combobox", { name: "Agent" }).selectOption("claude");
  await button(page, "Start").click();

  const transcript = page.getByRole("region", { name: "Transcript" });
  await expectText(transcript, "a race");
  site.agent.release("rest");
  await expectText(transcript.locator("strong"), "a race");
  expect(await transcript.textContent()).not.toContain("14 passed");
  await transcript.getByText("npm test").click();
  await expectText(transcript, "14 passed");

  const session = await site.read(page.url().split("/").at(-1)!);
  expect(session).toMatchObject({ agent: "claude", worktree: expect.any(String) });
  await expect.poll(async () => (await site.read(session.sessionId)).state).toBe("dormant");
  await expectAccessible(page);
});

test("the transcript follows new output, until the reader scrolls up, and can be jumped back to", async () => {
  const { site, page, send, transcript } = await openSession();
  const lines = (last: string) => ({ kind: "reply", text: "More.\n\n".repeat(60) + last }) as const;
  site.agent.on("long", lines("Halfway."), { kind: "hold", gate: "rest" }, lines("The end."));
  const box = page.locator(".transcript");
  const below = () => box.evaluate((it) => it.scrollHeight - it.scrollTop - it.clientHeight);
  await send("Something long");
  await expectText(transcript, "Halfway.");
  await expect.poll(below).toBeLessThan(2);

  await box.press("Home");
  await expect.poll(() => box.evaluate((it) => it.scrollTop)).toBe(0);
  site.agent.release("rest");
  await expectText(transcript, "The end.");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await box.evaluate((it) => it.scrollTop)).toBe(0);

  await button(page, "Jump to the latest").click();
  await expect.poll(below).toBeLessThan(2);
  await button(page, "Jump to the latest").waitFor({ state: "detached" });
});

test("a prompt whose answer was lost stays in the box through a reload, and is not sent twice", async () => {
  const { site, id, page, box, transcript } = await openSession();
  await site.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} });
  await page.route("**/prompt", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await box.fill("Only once");
  await box.press("Enter");
  await expectText(page.getByRole("alert"), "did not answer");
  await page.reload();
  expect(await box.inputValue()).toBe("Only once");

  await button(page, "Send").click();
  await expect.poll(() => box.inputValue()).toBe("");
  await site.idle(id);
  expect(site.agent.prompts().filter(({ text }) => text === "Only once")).toHaveLength(1);
  await expectText(transcript, "Only once");

  await box.fill("A private thought");
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  expect(await stored()).toContain("A private thought");
  await page.getByRole("link", { name: "Health" }).click();
  await button(page, "Sign out of this browser").click();
  await expect.poll(stored).not.toContain("A private thought");
});

test("a pull request is bound by its pasted link, and unbound", async () => {
  const { site, id, page } = await openSession();
  const pull = site.repository.openPull({ number: 9517 });
  const dialog = page.getByRole("dialog");
  await button(page, "Bind PR").click();
  await dialog.getByRole("textbox").fill("javascript:alert(1)//a/b/pull/1");
  await button(dialog, "Bind PR").click();
  await expectText(dialog.getByRole("alert"), "whole URL");
  await page.keyboard.press("Tab");
  expect(await dialog.locator("input:focus").count()).toBe(1);

  await dialog.getByRole("textbox").fill(` ${pull.url}/files#diff `);
  await button(dialog, "Bind PR").click();
  await dialog.waitFor({ state: "detached" });
  await expectText(page.locator("button:focus"), "Bind PR");
  expect((await site.read(id)).prs).toMatchObject([{ number: 9517, url: pull.url }]);

  await button(page, "Unbind #9517").click();
  await page.locator(".bound-pr").waitFor({ state: "detached" });
  expect((await site.read(id)).prs).toEqual([]);
});

test("archiving asks first when it would cancel a turn, and can be undone", async () => {
  const { site, id, page, box, send } = await openSession();
  site.agent.on("slow", { kind: "hold", gate: "never" });
  await send("Something slow");
  await button(page, "Cancel turn").waitFor();
  await page.locator(".session-header .is-working").waitFor();
  await button(page, "Archive").click();
  await expectText(page.getByRole("dialog"), "This cancels 1 pending turn.");
  await button(page.getByRole("dialog"), "Archive").click();

  await button(page, "Unarchive").waitFor();
  await expectText(page.locator("h1:focus"), "Retry uploads");
  expect(await page.locator(".session-row").count()).toBe(0);
  await button(page, "Archived").click();
  await expectText(page.locator(".session-row"), "Retry uploads");
  await expectAccessible(page);

  await button(page, "Unarchive").click();
  await box.waitFor();
  expect((await site.read(id)).state).toBe("dormant");
});

test("after the daemon is killed the page recovers by itself, and shows nothing twice", async () => {
  const { site, page, box, send, transcript } = await openSession();
  site.agent.on("slow", { kind: "hold", gate: "back" }, { kind: "reply", text: "Finished." });
  await send("Something slow");
  await expect.poll(() => site.agent.prompts()).toHaveLength(2);
  await box.fill("Half a thought");

  await site.stop("SIGKILL");
  await expectText(page.getByRole("status"), "Reconnecting");
  await expectAccessible(page);
  await site.serveAgain();
  site.agent.release("back");

  await expectText(transcript, "Finished.");
  await expectText(transcript, "sent this turn again");
  await expect.poll(() => page.getByRole("status").textContent()).toBe("");
  expect(await transcript.locator(".prompt p").allTextContents()).toEqual([
    "Retry uploads",
    "Something slow",
  ]);
  expect(await box.inputValue()).toBe("Half a thought");
});

test("earlier turns are read on demand or for a link, and the page says where retention has cut", async () => {
  const { site, id, page, transcript } = await openSession();
  const turns = transcript.locator(".turn");
  const params = { path: { id } };
  await site.client.POST("/session/{id}/resume", { params, body: {} });
  const promptIds: string[] = [];
  while (promptIds.length < 54) {
    const body = { prompt: [{ type: "text" as const, text: `Turn ${promptIds.length}` }] };
    promptIds.push(
      (await unwrap(site.client.POST("/session/{id}/prompt", { params, body }))).promptId,
    );
    await expect.poll(async () => (await site.read(id)).pendingTurns, { interval: 5 }).toBe(0);
  }
  await site.stop();
  const database = new DatabaseSync(site.user.home.daemonDatabase);
  database.exec("DELETE FROM events WHERE id <= 4");
  database.close();
  await site.serveAgain();

  await page.reload();
  await expect.poll(() => turns.count()).toBe(50);
  await button(page, "Show earlier turns").click();
  await expectText(transcript, "no longer kept");
  expect(await turns.count()).toBe(54);

  await page.goto(`${site.baseUrl}/#/sessions/${id}?turn=${promptIds[1]}`);
  await page.reload();
  await expectText(page.locator(".turn[aria-current=true] .prompt"), "Turn 1");
});
