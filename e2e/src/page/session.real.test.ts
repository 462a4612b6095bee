import { execFileSync } from "node:child_process";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

async function openSession(slug?: string) {
  const site = await startSite();
  const id = await site.startSession("Retry uploads", { slug });
  await site.idle(id);
  const page = await openPage(site.link);
  await page.getByRole("link", { name: "Retry uploads" }).click();
  const box = page.getByRole("textbox", { name: "Prompt" });

  async function send(text: string) {
    await box.fill(text);
    await box.press("Enter");
    await expect.poll(() => box.inputValue()).toBe("");
  }
  return {
    site,
    id,
    page,
    box,
    send,
    transcript: page.getByRole("region", { name: "Transcript" }),
  };
}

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

test("a refused new session keeps what was typed, and says why", async () => {
  const site = await startSite();
  const page = await openPage(site.link);
  await button(page, "New session").click();
  await page.getByLabel("What should the agent do?").fill("Sort my notes");
  await page.getByRole("combobox", { name: "Workspace" }).selectOption("");
  await page.getByLabel("Absolute path").fill(scratchFolder());
  await button(page, "Start").click();
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/git/i);

  await page.getByRole("checkbox").uncheck();
  await button(page, "Start").click();
  await expectText(page.locator(".prompt.typed"), "Sort my notes");
});

test("the transcript follows new output, until the reader scrolls up", async () => {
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
});

test("a prompt wakes the session, and its turn can be cancelled", async () => {
  const { site, page, send, transcript } = await openSession();
  site.agent.on("slow", { kind: "reply", text: "Starting." }, { kind: "hold", gate: "never" });
  await send("Something slow");
  await expectText(transcript, "Starting.");
  await button(page, "Cancel turn").click();
  await expectText(transcript, "Cancelled");
  expect(site.agent.prompts().map(({ text }) => text)).toEqual(["Retry uploads", "Something slow"]);
});

test("a prompt whose answer was lost stays in the box, and sending it again does not repeat it", async () => {
  const { site, id, page, box, transcript } = await openSession();
  await site.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} });
  await page.route("**/prompt", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await box.fill("Only once");
  await box.press("Enter");
  await expectText(page.getByRole("alert"), "did not answer");
  expect(await box.inputValue()).toBe("Only once");

  await button(page, "Send").click();
  await expect.poll(() => box.inputValue()).toBe("");
  await site.idle(id);
  expect(site.agent.prompts().filter(({ text }) => text === "Only once")).toHaveLength(1);
  await expectText(transcript, "Only once");
});

test("a permission request is allowed or denied, and the agent gets that answer", async () => {
  const { site, page, send, transcript } = await openSession();
  const result = { output: "", exitCode: 0 };
  site.agent.on("push", { kind: "shell", command: "git push --force", ask: true, result });

  await send("Now push");
  await expectText(page.locator(".permission"), "git push --force");
  await expect.poll(() => page.title()).toBe("(1) Homeward");
  await button(page, "Deny").click();
  await expectText(transcript, "Denied");
  await page.locator(".permission").waitFor({ state: "detached" });

  await send("Do push");
  await button(page, "Allow").click();
  await expectText(transcript, "Allowed");
  const answers = () => site.agent.received().filter(({ kind }) => kind === "permission");
  await expect.poll(answers).toMatchObject([{ optionId: "cancel" }, { optionId: "proceed_once" }]);
});

test("a pull request is bound by its pasted link, and unbound", async () => {
  const { site, id, page } = await openSession();
  const pull = site.repository.openPull({ number: 9517 });
  const dialog = page.getByRole("dialog");
  await button(page, "Bind PR").click();
  await dialog.getByRole("textbox").fill("javascript:alert(1)//a/b/pull/1");
  await button(dialog, "Bind PR").click();
  await expectText(dialog.getByRole("alert"), "whole URL");
  await expectAccessible(page);

  await dialog.getByRole("textbox").fill(` ${pull.url}/files#diff `);
  await button(dialog, "Bind PR").click();
  await dialog.waitFor({ state: "detached" });
  expect((await site.read(id)).prs).toMatchObject([{ number: 9517, url: pull.url }]);

  await button(page, "Unbind #9517").click();
  await page.locator(".bound-pr").waitFor({ state: "detached" });
  expect((await site.read(id)).prs).toEqual([]);
});

test("creating a pull request opens it from the session's branch, and binds it", async () => {
  const { site, id, page } = await openSession("retry");
  const { cwd, branch } = await site.read(id);
  execFileSync("git", ["commit", "--allow-empty", "--message=Retry"], { cwd });
  const dialog = page.getByRole("dialog");
  await button(page, "Create PR").click();
  await dialog.getByLabel("Description").fill("Three attempts.");
  await expectAccessible(page);
  await button(dialog, "Create PR").click();

  await page.locator(".bound-pr").waitFor();
  const [pull] = site.repository.pulls();
  expect(pull.model).toMatchObject({ title: "Retry uploads", body: "Three attempts.", branch });
  expect((await site.read(id)).prs).toMatchObject([{ url: pull.url, source: "create" }]);
});

test("archiving asks first when it would cancel a turn, and can be undone", async () => {
  const { site, id, page, box, send } = await openSession();
  site.agent.on("slow", { kind: "hold", gate: "never" });
  await send("Something slow");
  await button(page, "Cancel turn").waitFor();
  await button(page, "Archive").click();
  await expectText(page.getByRole("dialog"), "This cancels 1 pending turn.");
  await button(page.getByRole("dialog"), "Archive").click();

  await button(page, "Unarchive").waitFor();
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
