import { DatabaseSync } from "node:sqlite";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { liveABusyDay } from "./busy-day.fixture.ts";
import { type Site, startSite } from "./site.fixture.ts";

/** Each has a pull request. Made through the API, each would also cost an agent process. */
async function storeSessions(site: Site, count: number) {
  await site.stop();
  const database = new DatabaseSync(site.user.home.daemonDatabase);
  database
    .prepare(
      `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
       INSERT INTO sessions (id, agent, agent_session_id, history, source_type, workspace_cwd, cwd,
         title, created_at, updated_at)
       SELECT 's' || n, 'qwen', 'a' || n, 'kept', 'default', ?2, ?2, 'Task ' || n, n, n FROM numbers`,
    )
    .run(count, site.cwd);
  database.close();
  await site.serveAgain();
  for (let n = 1; n <= count; n++) {
    const pr = { number: 9000 + n, url: `https://forge.invalid/a/b/pulls/${9000 + n}` };
    const params = { path: { id: `s${n}` } };
    await unwrap(site.client.PATCH("/session/{id}/metadata", { params, body: { pr } }));
  }
}

test("the list puts needs first, shows each badge, and is searched and walked by keyboard", async () => {
  const site = await startSite();
  const { sessionId, pull } = await liveABusyDay(site);
  const page = await openPage(site.link);
  const row = (text: string) => page.locator(".session-row", { hasText: text });
  const titles = () => page.locator(".session-row .row-link").allTextContents();

  await expect
    .poll(() => page.getByRole("region").nth(1).locator(".row-needs").allTextContents())
    .toEqual(["Permission", "Dead event", "Paused"]);
  await expectText(row("Rate-limit"), "out of credit");
  await row("cold start").getByRole("link", { name: "Unknown #404" }).waitFor();
  await expectText(row("job queue"), "Workingclaude");
  await expectText(row("job queue"), "queue-on-postgres");
  await row("React 20").getByRole("link", { name: "Open #9498 CI failing Conflict" }).waitFor();
  const colorOf = (text: string) =>
    row(text)
      .locator(".pr-chip")
      .evaluate((chip) => getComputedStyle(chip).color);
  await row("Node 18").getByRole("link", { name: "Merged #9480" }).waitFor();
  expect(await colorOf("Node 18")).not.toBe(await colorOf("React 20"));

  const badge = row("Retry uploads").getByRole("link", { name: /#9517 .*\+1/ });
  const allPrs = page.getByRole("list", { name: "Bound pull requests" }).locator(".pr-number");
  expect(await badge.getAttribute("href")).toBe(pull.url);
  await badge.hover();
  await expect.poll(() => allPrs.allTextContents()).toEqual(["#9517", "#9503"]);
  await page.mouse.move(0, 0);
  await expect.poll(() => allPrs.count()).toBe(0);

  await page.keyboard.press("/");
  for (const search of ["9517", "#9517", "9503", "TIME OUT", "retry-uploads", sessionId]) {
    await page.getByRole("searchbox").fill("nothing like it");
    await page.getByText("No session matches").waitFor();
    await page.getByRole("searchbox").fill(search);
    await expect.poll(titles).toEqual(["Retry uploads that time out"]);
  }
  await page.reload();
  await expect.poll(titles).toEqual(["Retry uploads that time out"]);

  await page.getByRole("searchbox").press("ArrowDown");
  await page.keyboard.press("Tab");
  await expect.poll(() => allPrs.count()).toBe(2);
  await page.keyboard.press("Escape");
  await expect.poll(() => allPrs.count()).toBe(0);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expectText(page.locator("h1:focus"), "Retry uploads that time out");
  // No button acts for a moment after either of these has appeared, and a key does not wait for that.
  await button(page, "Cancel turn").waitFor();
  await button(page, "Allow").click({ trial: true });
  await button(page, "Allow").press("Enter");
  await expect.poll(() => page.title()).toBe("(3) Homeward");

  await page.goBack();
  await expectText(page.locator("h1"), "Sessions");

  await page.getByRole("link", { name: "PRs" }).click();
  const prTitles = () => page.locator(".pr-row .row-link").allTextContents();
  for (const search of ["acme/widgets#9517", `${pull.url}#issuecomment-1`, "timed-out"]) {
    await page.getByRole("searchbox").fill("nothing like it");
    await page.getByText("No pull request matches").waitFor();
    await page.getByRole("searchbox").fill(search);
    await expect.poll(prTitles).toEqual(["Retry timed-out uploads"]);
  }
  await page.keyboard.press("Enter");
  await expectText(page.locator(".came-of"), "The loop did not count the first attempt");
});

test("keys work from the moment their list is in the page", async () => {
  const site = await startSite();
  await storeSessions(site, 1);
  const page = await openPage(site.link);
  await page.addInitScript(() => {
    const keys = new Map([
      [".session-list", "/"],
      [".all-prs", "Escape"],
    ]);
    new MutationObserver(() => {
      for (const [selector, key] of keys) {
        const list = document.querySelector(selector);
        if (!list) continue;
        keys.delete(selector);
        list.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        document.body.dataset.pressed = key;
      }
    }).observe(document, { subtree: true, childList: true });
  });
  await page.getByRole("searchbox").waitFor();
  await page.reload();
  await expect.poll(() => page.locator(".search input:focus").count()).toBe(1);

  await page.locator(".pr-chip").focus();
  await page.locator("body[data-pressed=Escape]").waitFor();
  await expect.poll(() => page.locator(".all-prs").count()).toBe(0);
});

test("a change shows within two seconds of the page's own clock, with no reload", async () => {
  const site = await startSite();
  const page = await openPage(site.baseUrl);
  await page.clock.install({ time: 0 });
  await page.goto(site.link);
  await page.reload();
  await page.getByText("Start your first session").waitFor();
  const unanswered = new Set();
  page.on("request", (request) => unanswered.add(request));
  for (const end of ["requestfinished", "requestfailed"])
    page.on(end, (request) => unanswered.delete(request));
  await page.clock.pauseAt(3_600_000);

  await site.startSession("Retry uploads");
  // The next poll is timed from the end of the last.
  await expect.poll(() => unanswered.size).toBe(0);
  await page.clock.runFor(1900);
  await page.getByRole("link", { name: "Retry uploads" }).waitFor();
});

test("of 1,000 sessions only the first rows are drawn, and one change redraws one row", async () => {
  const site = await startSite();
  await storeSessions(site, 1000);
  const page = await openPage(site.link);
  const rows = page.locator(".session-row");
  await expectText(page.locator(".group-title"), "Asleep1000");
  expect(await rows.count()).toBe(40);
  await page.waitForResponse(
    (response) => response.url().endsWith("/sessions") && response.status() === 304,
  );

  const changed = await page.evaluateHandle(() => {
    const titles = new Set();
    new MutationObserver((records) => {
      for (const { target } of records) {
        const element = target instanceof Element ? target : target.parentElement;
        if (element?.closest("time")) continue;
        titles.add(element?.closest(".row")?.querySelector(".row-link")?.textContent);
      }
    }).observe(document.body, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    return titles;
  });
  const body = { url: "https://forge.invalid/a/b/pulls/10000" };
  await unwrap(
    site.client.POST("/session/{id}/unbind", { params: { path: { id: "s1000" } }, body }),
  );
  await rows.first().locator(".pr-chip").waitFor({ state: "detached" });
  expect(await changed.evaluate((titles) => [...titles])).toEqual(["Task 1000"]);

  await rows.last().scrollIntoViewIfNeeded();
  await page.mouse.move(600, 500);
  await page.mouse.wheel(0, 400);
  await expect.poll(() => rows.count()).toBe(80);

  await page.getByRole("searchbox").fill("#9001");
  await expect.poll(() => rows.locator(".row-link").allTextContents()).toEqual(["Task 1"]);
  await page.keyboard.press("Enter");
  await page.getByText("No turns yet").waitFor();
  await expectAccessible(page);
});
