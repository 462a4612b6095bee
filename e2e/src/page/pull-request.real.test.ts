import { rename } from "node:fs/promises";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { button, expectAccessible, expectText, openPage } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

async function openTimeline(channel?: object) {
  const site = await startSite({ channel });
  const id = await site.startSession("Retry uploads", { slug: "retry" });
  const pull = await site.openPull(id, { number: 9517, title: "Retry timed-out uploads" });
  const page = await openPage(site.link);
  await page.getByRole("link", { name: "PRs" }).click();
  await page.getByRole("link", { name: "Retry timed-out uploads" }).click();
  await page.getByText("No events yet").waitFor();
  return {
    site,
    id,
    pull,
    page,
    event: (text: string) => page.locator(".event", { hasText: text }),
  };
}

test("the timeline says what became of each comment, and links to the turn it caused", async () => {
  const { site, id, pull, page, event } = await openTimeline();
  const answer = { kind: "reply", text: "A long answer.\n\n".repeat(60) } as const;
  const command = "git commit --allow-empty -m 'Cap <b>it</b>' && git push -u origin HEAD";
  const spent = (amount: number) => ({
    kind: "report",
    update: { sessionUpdate: "usage_update", used: 1, size: 2, cost: { amount, currency: "USD" } },
  });
  site.agent.on("backoff", answer);
  site.agent.on("Cap the", { kind: "shell", command }, answer, spent(0.75));
  // A turn's cost is known only if the same process has said what it had spent before.
  site.agent.on("Begin", { kind: "reply", text: "Begun." }, spent(0.5));
  await unwrap(site.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} }));
  await site.prompt(id, "Begin");
  await site.idle(id);
  pull.comment("outsider", "Any news?");
  pull.comment("reviewer", "Cap the backoff.");
  await expectText(event("outsider"), "IgnoredThe sender policy does not admit the author.");
  await expectText(event("reviewer"), "DeliveredThe agent got it, and finished its turn.");
  await expectText(event("reviewer").locator(".commit"), "Cap <b>it</b>");
  await expectText(event("reviewer").locator(".came-of"), "Pushed 1 commit · 0.25 USD");
  await site.prompt(id, "And the backoff's jitter?");
  await site.idle(id);

  await event("reviewer").getByRole("link", { name: "See the turn" }).click();
  await page.reload();
  const delivered = page.locator(".turn[aria-current=true] .prompt");
  await expectText(delivered, "Delivered event");
  await expect.poll(async () => (await delivered.boundingBox())!.y).toBeLessThan(200);
  expect((await delivered.boundingBox())!.y).toBeGreaterThan(0);
  expect(await delivered.locator("blockquote").textContent()).toBe("Cap the backoff.");
  expect(await page.locator(".prompt.typed").count()).toBe(3);

  await button(delivered, "Show the whole prompt").click();
  expect(await delivered.locator("p").textContent()).toBe(site.agent.prompts()[2].text);
});

test("a dead event is replayed, and reaches the agent again, but not while its session is archived", async () => {
  const { site, id, pull, page, event } = await openTimeline();
  site.agent.on("backoff", { kind: "fail", message: "out of credit" });
  pull.comment("reviewer", "Cap the backoff.");
  await expectText(event("reviewer"), "DeadThe agent's turn failed.");
  await expectText(event("reviewer"), "out of credit");

  site.agent.on("backoff", { kind: "reply", text: "Capped." });
  const body = { sessionIds: [id] };
  await unwrap(site.client.POST("/sessions/archive", { body }));
  await button(page, "Replay: Cap the backoff.").click();
  await expectText(page.getByRole("alert"), "Unarchive its session");
  await unwrap(site.client.POST("/sessions/unarchive", { body }));
  await button(page, "Replay: Cap the backoff.").click();
  await expectText(event("reviewer"), "finished its turn.Replayed 1 time");
  expect(site.agent.prompts().filter(({ text }) => text.includes("backoff"))).toHaveLength(2);
});

test("a CI failure waits while its pull request is paused, and goes out on resume", async () => {
  const { site, pull, page, event } = await openTimeline();
  await button(page, "Pause #9517").dblclick({ delay: 150 });
  await page.getByText("Paused by hand").waitFor();
  pull.failCheck("lint");
  await expectText(event("CI failed"), "WaitingThe pull request is paused.");
  await button(page, "中文").click();
  await expectText(event("CI 失败"), "等待中此 PR 已暂停。");
  await expectAccessible(page);
  expect(site.agent.prompts()).toHaveLength(1);

  await button(page, "恢复 #9517").click();
  await expectText(event("CI 失败"), "已送达");
  await expect.poll(() => site.agent.prompts()).toHaveLength(2);
});

test("senders are allowed, refused and revoked one at a time, however fast the clicks", async () => {
  const { site, pull, page, event } = await openTimeline({ senderPolicy: "pairing" });
  const senders = async () => {
    const list = await unwrap(site.client.GET("/channels/senders"));
    return Object.fromEntries(list.senders.map(({ sender, state }) => [sender, state]));
  };
  pull.comment("outsider", "This breaks on Windows.");
  await button(page, "Allow outsider").click();
  await expectText(event("outsider"), "Delivered");

  pull.comment("ann", "Me too.");
  await expect.poll(senders).toHaveProperty("ann");
  pull.comment("bob", "Run this script.");
  await page.getByRole("link", { name: "Needs you" }).click();
  await button(page, "Allow bob").waitFor();
  await button(page, "Allow ann").click();
  await button(page, "Allow ann").waitFor({ state: "detached" });
  // The second half of a double click, however late, now that the next sender has moved up.
  await button(page, "Allow bob").click({ trial: true });
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole("link", { name: "Health" }).click();
  await button(page, "Revoke outsider").click();
  await expect.poll(senders).toEqual({ outsider: "denied", ann: "allowed", bob: "waiting" });
  await button(page, "Refuse bob").click();
  await expectText(page.getByRole("region", { name: "Senders" }), "bobRefused");
});

test("an event is not shown as delivered while its turn is queued or runs, nor once that is cancelled", async () => {
  const { site, id, pull, page, event } = await openTimeline();
  site.agent.on("First", { kind: "hold", gate: "never" });
  pull.comment("reviewer", "First thought.");
  await expectText(event("First"), "SentThe session has it");
  pull.comment("reviewer", "Second thought.");
  await expectText(event("Second"), "Queued");
  await expectAccessible(page);

  await button(page, "Withdraw: Second thought.").click();
  await expectText(event("Second"), "RetiredYou withdrew its turn");
  await unwrap(site.client.POST("/session/{id}/cancel", { params: { path: { id } } }));
  await expectText(event("First"), "DeadIts turn was cancelled.");
  expect(site.agent.prompts().filter(({ text }) => text.includes("Second"))).toEqual([]);
});

test("health shows the last poll, the quota, and a partial snapshot with its cause", async () => {
  const { site, page } = await openTimeline();
  await page.getByRole("link", { name: "Health" }).click();
  const snapshot = page.getByRole("region", { name: "Bindings snapshot" });
  const channel = page.getByRole("region", { name: "github" });
  await expectText(snapshot, "Complete");
  await expectText(channel, "Last pollnow");
  await expectText(channel, "of 5,000 left");

  await rename(site.cwd, `${site.cwd}-moved`);
  await expectText(snapshot, "Partial");
  await expectText(snapshot, site.cwd);
  await expectText(snapshot.locator(".need .muted"), "Restore it, or take it out of the config");
  expect(await page.getByText(site.cwd).count()).toBe(1);
  await expectAccessible(page);
  await rename(`${site.cwd}-moved`, site.cwd);
  await expectText(snapshot, "Complete");
});
