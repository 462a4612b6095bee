import { AxeBuilder } from "@axe-core/playwright";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const MISSING =
  "The page's tests need Chromium, and none is on PATH. Install it, or set CHROMIUM_PATH to it.";
const OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
const PATIENCE_MS = 60_000;

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const executablePath =
  process.env.CHROMIUM_PATH ||
  NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
if (!executablePath && !process.env.CI) process.stderr.write(`Skipping: ${MISSING}\n`);

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A test that is skipped on a machine with no Chromium, except in CI, where it fails. */
export function browserTest(name: string, body: () => Promise<void>, timeoutMs?: number) {
  test(name, { timeout: timeoutMs }, async ({ skip }) => {
    if (!executablePath) return process.env.CI ? expect.fail(MISSING) : skip(MISSING);
    await body();
  });
}

/**
 * Opens the link in a fresh profile. The test then fails if the page throws, opens an alert, breaks
 * its content security policy, or asks another origin for anything; such a request is not sent.
 */
export async function openPage(link: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({
    executablePath: executablePath!,
    args: [...OFFLINE, "--font-render-hinting=none"],
  });
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);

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

export function button(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true });
}

/** Waits until the element's text holds this. */
export function expectText(element: Locator, text: string) {
  return expect.poll(async () => (await element.allTextContents()).join("\n")).toContain(text);
}

/** Every rule that axe runs by default, its best practices included. */
export async function expectAccessible(page: Page) {
  const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(found, page.url()).toEqual([]);
  expect(passes.length).toBeGreaterThan(0);
}

/** Nothing but a table scrolls sideways. */
export async function expectToFit(page: Page) {
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll("html, main, .scrollable:not(.table-box), .list-groups, dialog")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => `${box.tagName}.${box.className}`),
  );
  expect(tooWide, page.url()).toEqual([]);
}
