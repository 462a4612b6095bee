import { HOUR_MS } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

test("each item that needs the user goes with its remedy, or is dismissed", async () => {
  const site = await startSite();
  const id = await site.startSession("Retry uploads", { slug: "retry" });
  const pull = await site.openPull(id, { number: 9517 });
  site.agent.on("backoff", { kind: "fail", message: "out of credit" });
  pull.comment("reviewer", "Cap the backoff.");
  await unwrap(site.client.POST("/channels/pause", { body: { pr: pull.url } }));
  await site.bind(id, { number: 404, url: `${site.github.webUrl}/acme/widgets/pull/404` });
  await site.bind(id, { number: 7, url: "https://forge.invalid/a/b/pulls/7" });

  const page = await openPage(site.link);
  await page.getByRole("link", { name: "Needs you" }).click();
  await expect
    .poll(() => page.locator(".need .tag").allTextContents())
    .toEqual(["Dead event", "Paused", "Cannot be read", "Not watched"]);
  await expect.poll(() => page.title()).toBe("(4) Homeward");
  await expectText(page.locator(".need code"), "homeward replay --pr acme/widgets#9517");

  site.agent.on("backoff", { kind: "reply", text: "Capped." });
  for (const [done, name] of ["Replay #9517", "Resume #9517", "Unbind #404"].entries()) {
    await button(page, name).click();
    await expect.poll(() => page.locator(".need").count()).toBe(3 - done);
  }
  await page.getByRole("button", { name: /^Dismiss: .*forge.invalid/ }).click();
  await page.getByText("Nothing needs you").waitFor();
  await page.getByText("1 dismissed").click();
  await expectText(page.locator(".need"), "No channel watches forge.invalid");
  await expectAccessible(page);
  await expect.poll(() => site.events(pull.url)).toMatchObject([{ reason: "turn_ended" }]);
  expect((await site.read(id)).prs.map(({ number }) => number)).toEqual([9517, 7]);

  await unwrap(site.client.DELETE("/session/{id}", { params: { path: { id } } }));
  site.agent.refuseRestore("missing");
  pull.comment("reviewer", "And the jitter?");
  await expectText(page.locator(".need"), "1 event waits");
  await button(page, "Go on in a new conversation: Retry uploads").click();
  await expect.poll(() => site.agent.prompts().at(-1)?.text).toContain("And the jitter?");
  await page.getByText("Nothing needs you").waitFor();

  site.agent.refuseRestore(undefined);
  site.agent.on("timeout", { kind: "fail", message: "out of credit" });
  pull.comment("reviewer", "And the timeout?");
  await button(page, "Replay #9517").waitFor();
  const resetsAt = Date.now() + HOUR_MS;
  site.agent.on("limit", { kind: "fail", message: "Spent.", cause: "usage_limit", resetsAt });
  pull.comment("reviewer", "And the limit?");
  await button(page, "Try #9517 now").waitFor();
  site.agent.on("limit", { kind: "reply", text: "Raised." });
  await button(page, "Try #9517 now").click();
  await expect
    .poll(async () => (await site.events(pull.url)).slice(0, 2))
    .toMatchObject([{ reason: "turn_ended" }, { state: "dead", generation: 1 }]);
  // A click that meets a change of the list is not taken. It ends with this item and the dismissed one.
  await expect.poll(() => page.locator(".need").count()).toBe(2);
  await page.getByRole("button", { name: /^Dismiss: .*ended dead/ }).click();
  await page.getByText("Nothing needs you").waitFor();

  await site.stop();
  await page.getByText("The list cannot be read now").waitFor();
});

test("a row says what is known: of a terminal, of an archived session, and in an outage", async () => {
  const site = await startSite();
  const id = await site.startSession("Drop Node 18", { slug: "drop" });
  const merged = await site.openPull(id, { number: 1 });
  const green = await site.openPullInTerminal("in-a-terminal", { number: 2, branch: "sign" });
  merged.merge();
  green.passCheck("test");
  const page = await openPage(site.link);
  const inTerminal = page.locator(".session-row", {
    hasText: "Open in a terminal, in Claude Code",
  });
  await expectText(inTerminal, "Events wait until you switch to it");
  await button(inTerminal, "Release: sign").click();
  await expectText(inTerminal.locator(".session-state"), "Idle");
  expect((await site.read("in-a-terminal")).terminal).not.toHaveProperty("offBranch");

  await expect.poll(() => site.events(merged.url)).toMatchObject([{ reason: "turn_ended" }]);
  await unwrap(site.client.POST("/sessions/archive", { body: { sessionIds: [id] } }));
  await expect.poll(() => site.watched(merged.url)).toBeUndefined();
  await page.goto(`${site.baseUrl}/#/sessions?archived=1`);
  await page.reload();
  await page.getByRole("link", { name: "Merged #1" }).waitFor();

  await page.getByRole("link", { name: "PRs" }).click();
  await expectText(page.locator(".pr-row .tag.good"), "CI passing");
  await site.github.close();
  await expectText(page.locator(".notice"), "github: ");
  await expectText(page.locator(".pr-row .tag.warn"), "Last read");
  expect(await page.locator(".pr-row .tag.good").count()).toBe(0);
  await expectAccessible(page);
});
