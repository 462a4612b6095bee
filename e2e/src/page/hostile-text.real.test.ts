import { expect, test } from "vitest";
import { button, expectText, expectToFit, openPage, PHONE } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

const MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>';

function hostileText(origin: string) {
  return [
    MARKUP,
    "[plain](javascript:alert(3)) [spelled](JaVa&#x53;cript:alert(4)) <javascript:alert(5)>",
    "[data](data:text/html,x) [relative](/#token=stolen) [app](vscode://open)",
    `![pixel](${origin}/pixel.png) [fine](${origin}/fine)`,
    '<iframe srcdoc="x"></iframe><style>body{display:none}</style><a href="javascript:1">x</a>',
    "W".repeat(600),
    `${"> ".repeat(40)}deep`,
  ].join("\n\n");
}

async function expectOnlyText(page, origin: string) {
  const main = page.getByRole("main");
  await expectText(main, MARKUP);
  expect(await main.locator("img, script, iframe, style, [onerror]").count()).toBe(0);
  const links = await main
    .locator("a")
    .evaluateAll((all) => all.map((a) => a.getAttribute("href")!));
  expect(links.filter((href) => !href.startsWith("#/") && !href.startsWith(origin))).toEqual([]);
  await expectToFit(page);
}

test("markup in prompts, titles, comments, logs, tool calls and replies stays text", async () => {
  const site = await startSite();
  const origin = site.github.webUrl;
  const text = hostileText(origin);
  site.agent.on(
    "<img",
    { kind: "shell", command: MARKUP, result: { output: text, exitCode: 0 } },
    { kind: "reply", text },
  );
  site.agent.on("[GitHub] New comment", { kind: "fail", message: text });
  site.agent.on("last", {
    kind: "shell",
    command: text,
    ask: true,
    result: { output: "", exitCode: 0 },
  });
  const id = await site.startSession(text, { slug: "hostile" });
  const pull = await site.openPull(id, { number: 1, title: MARKUP + "W".repeat(150) });
  pull.comment("reviewer", text);
  pull.failCheck(MARKUP, { log: text });
  const reasons = async () => (await site.events(pull.url)).map(({ reason }) => reason).sort();
  await expect.poll(reasons).toEqual(["turn_ended", "turn_failed"]);
  await site.prompt(id, "One last thing");

  const page = await openPage(site.link, PHONE);
  await page.getByRole("link", { name: "#1" }).focus();
  await expectText(page.locator(".all-prs"), MARKUP);
  await expectOnlyText(page, origin);

  await page.goto(`${site.baseUrl}/#/sessions/${id}`);
  await button(page, "Deny").waitFor();
  await page.locator("summary").first().click();
  await expectText(page.locator(".fold pre"), "<iframe");
  await expectOnlyText(page, origin);
  const reply = page.locator(".turn > .markdown").first();
  expect(await reply.getByRole("link").allTextContents()).toEqual(["[Image: pixel]", "fine"]);

  for (const [view, lastToAppear] of [
    ["prs", ".pr-row"],
    [`prs/${pull.url}`, ".event-detail"],
  ]) {
    await page.goto(`${site.baseUrl}/#/${view}`);
    await page.locator(lastToAppear).first().waitFor();
    await expectOnlyText(page, origin);
  }
});

test("the browser itself refuses to turn a string into markup on the page", async () => {
  const site = await startSite();
  const opener = await openPage(site.link);
  // A tab of its own, since any refusal in the first one fails the test.
  const page = await opener.context().newPage();
  await page.goto(site.baseUrl);
  const attempt = page.evaluate(
    (markup) => document.body.insertAdjacentHTML("beforeend", markup),
    MARKUP,
  );
  await expect(attempt).rejects.toThrow("TrustedHTML");
});
