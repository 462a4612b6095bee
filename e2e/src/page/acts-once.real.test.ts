import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { button, expectText, openPage } from "./browser.fixture.ts";
import { openSession } from "./session.fixture.ts";
import { type Site, startSite } from "./site.fixture.ts";

/** The second click of a double click, on whatever has come to lie there, however long that took. */
async function clickAgain(page, target) {
  await target.click({ trial: true });
  await target.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** A git hook that waits until it is let go, and notes when git has gone meanwhile. */
function slowHook({ cwd, user }: Site, name: string) {
  const [waiting, orphaned] = ["waiting", "orphaned"].map((file) => join(user.root, file));
  const wait = `kill -0 $PPID 2>/dev/null || touch '${orphaned}'; sleep 0.05`;
  const script = `#!/bin/sh\ntouch '${waiting}'\nwhile [ -e '${waiting}' ]; do ${wait}; done\n`;
  mkdirSync(join(cwd, ".git/hooks"), { recursive: true });
  writeFileSync(join(cwd, ".git/hooks", name), script, { mode: 0o755 });
  return {
    begun: () => expect.poll(() => existsSync(waiting)).toBe(true),
    gitEnded: () => expect.poll(() => existsSync(orphaned)).toBe(true),
    letGo: () => rmSync(waiting),
  };
}

test("a double click answers one request and cancels one turn, and a queued turn can be withdrawn", async () => {
  const { site, page, send, transcript } = await openSession();
  const result = { output: "", exitCode: 0 };
  const ask = (command: string) => ({ kind: "shell", command, ask: true, result }) as const;
  site.agent.on("push", ask("git fetch"), ask("git push --force"));
  site.agent.on("slow", { kind: "hold", gate: "never" });

  await send("Now push");
  await expect.poll(() => page.title()).toBe("(1) Homeward");
  await button(page, "Allow").click();
  await expectText(page.locator(".permission"), "git push --force");
  await clickAgain(page, button(page, "Allow"));
  await button(page, "Deny").click();
  await expectText(transcript, "Denied");
  const answers = () => site.agent.received().filter(({ kind }) => kind === "permission");
  await expect.poll(answers).toMatchObject([{ optionId: "proceed_once" }, { optionId: "cancel" }]);

  for (const text of ["One slow", "Two slow", "Three slow"]) await send(text);
  await expect.poll(() => site.agent.prompts().at(-1)?.text).toBe("One slow");
  await expectText(page.locator(".turn.is-running"), "One slow");
  await button(page, "Cancel turn").click();
  await expectText(page.locator(".turn.is-running"), "Two slow");
  await clickAgain(page, button(page, "Cancel turn"));
  await button(transcript, "Withdraw").click();
  await expectText(page.locator(".turn.is-withdrawn"), "Three slow");
  await expectText(page.locator(".turn.is-cancelled"), "One slow");
  await expectText(page.locator(".turn.is-running"), "Two slow");
});

test("New session leaves nothing when cancelled or refused, and one session when its answer is lost", async () => {
  const site = await startSite();
  const offered = () => unwrap(site.client.GET("/workspaces"));
  const checkout = slowHook(site, "post-checkout");
  const page = await openPage(site.link);
  const prompt = page.getByLabel("What should the agent do?");
  await button(page, "New session").click();
  await prompt.fill("Sort my notes");
  await button(page, "Start").click();
  await checkout.begun();
  await Promise.all([page.waitForEvent("requestfailed"), button(page, "Cancel").click()]);
  await page.reload();
  await button(page, "New session").click();
  checkout.letGo();
  const branches = () => execFileSync("git", ["branch"], { cwd: site.cwd, encoding: "utf8" });
  await expect.poll(branches).not.toContain("worktree");
  expect(await prompt.inputValue()).toBe("Sort my notes");

  const { agents, installedAgents } = await offered();
  const options = page.getByRole("combobox", { name: "Agent" }).locator("option");
  await expect.poll(() => options.allTextContents()).toEqual(installedAgents);
  expect(installedAgents).not.toEqual(agents);

  mkdirSync(join(site.user.root, "notes"));
  await page.getByRole("combobox", { name: "Workspace" }).selectOption("");
  await page.getByLabel("Its path").fill(" ~/notes ");
  await button(page, "Start").click();
  await expectText(page.getByRole("alert"), "not in a git repository");
  expect((await offered()).workspaces).toHaveLength(1);

  await page.getByRole("checkbox").uncheck();
  await page.route("**/session", (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await button(page, "Start").click();
  await expectText(page.getByRole("alert"), "did not answer");
  expect((await offered()).workspaces).toHaveLength(2);
  await button(page, "Cancel").click();
  await expect.poll(async () => (await offered()).workspaces).toHaveLength(1);
  expect((await unwrap(site.client.GET("/sessions"))).sessions).toEqual([]);

  await button(page, "New session").click();
  await page.getByRole("combobox", { name: "Workspace" }).selectOption("");
  await page.getByLabel("Its path").fill("~/notes");
  await page.getByRole("checkbox").uncheck();
  await button(page, "Start").click();
  await expectText(page.getByRole("alert"), "did not answer");
  await button(page, "Start").click();
  await expectText(page.locator(".prompt.typed"), "Sort my notes");
  await expectText(page.locator("h1:focus"), "Sort my notes");
  const { sessions } = await unwrap(site.client.GET("/sessions"));
  expect(sessions).toMatchObject([{ cwd: join(site.user.root, "notes") }]);
});

test("Create PR says what it leaves out, stops when cancelled, and outwaits a slow push", async () => {
  const { site, id, page } = await openSession("retry");
  const { cwd, branch } = await site.read(id);
  execFileSync("git", ["commit", "--allow-empty", "--message=Retry"], { cwd });
  writeFileSync(join(cwd, "forgotten.ts"), "");
  const push = slowHook(site, "pre-push");
  const dialog = page.getByRole("dialog");

  await button(page, "Create PR").click();
  await expectText(dialog, "forgotten.ts");
  await button(dialog, "Create PR").click();
  await push.begun();
  await page.keyboard.press("Escape");
  await push.gitEnded();
  expect(site.repository.pulls()).toEqual([]);
  push.letGo();

  await page.clock.install();
  await button(page, "Create PR").click();
  await dialog.getByLabel("Description").fill("Three attempts.");
  await button(dialog, "Create PR").click();
  await push.begun();
  await page.clock.fastForward("05:00");
  push.letGo();

  await dialog.waitFor({ state: "detached" });
  await page.locator(".bound-pr").waitFor();
  const [pull] = site.repository.pulls();
  expect(pull.model).toMatchObject({ title: "Retry uploads", body: "Three attempts.", branch });
  expect((await site.read(id)).prs).toMatchObject([{ url: pull.url, source: "create" }]);
});
