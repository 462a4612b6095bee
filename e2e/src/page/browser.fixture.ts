import { createRequire } from "node:module";
import { join } from "node:path";
import { programCommand, programFolder } from "@homeward/testkit/programs";
import { afterAll, expect, onTestFinished } from "vitest";

const require = createRequire(join(programFolder("playwright"), "package.json"));
const { chromium } = require("playwright-core");
const { AxeBuilder } = require("@axe-core/playwright");

const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
const TIMEOUT_MS = 60_000;

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

let browser;
afterAll(async () => (await browser)?.close());

/**
 * Opens the link in a fresh profile. The test then fails if the page throws, opens an alert, breaks
 * its content security policy, or asks another origin for anything; such a request is not sent.
 */
export async function openPage(link: string, options = {}) {
  browser ??= chromium.launch({
    executablePath: programCommand("chromium"),
    args: [...OFFLINE, "--font-render-hinting=none"],
  });
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);

  const faults: string[] = [];
  await context.route(
    (url) => url.origin !== new URL(link).origin,
    (route) => {
      faults.push(`request for ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(`uncaught ${error.message}`));
  page.on("dialog", (dialog) => faults.push(`alert ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (message) => {
    if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(link);
  return page;
}

export function button(within, name: string) {
  return within.getByRole("button", { name, exact: true });
}

/** Waits until the element's text holds this. */
export function expectText(element, text: string) {
  return expect.poll(async () => (await element.allTextContents()).join("\n")).toContain(text);
}

/** Every rule that axe runs by default, its best practices included. */
export async function expectAccessible(page) {
  // Every element is still checked, but those that pass are not each described.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] });
  const { violations, passes } = await axe.setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(found, page.url()).toEqual([]);
  expect(passes.length).toBeGreaterThan(0);
}

/** Nothing but a table scrolls sideways, or is cut off by the card that it is in. */
export async function expectToFit(page) {
  const tooWide = await page.evaluate(() =>
    [
      ...document.querySelectorAll(
        "html, main, nav, .card, .scrollable:not(.table-box), .list-groups, dialog",
      ),
    ]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => `${box.tagName}.${box.className}`),
  );
  expect(tooWide, page.url()).toEqual([]);
}
