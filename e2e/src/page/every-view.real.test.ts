import { rename } from "node:fs/promises";
import { join } from "node:path";
import { test } from "vitest";
import { expectAccessible, expectToFit, openPage, PHONE } from "./browser.fixture.ts";
import { liveABusyDay } from "./busy-day.fixture.ts";
import { startSite } from "./site.fixture.ts";

const TOUR_TIMEOUT_MS = 900_000;

/** Between them, each width meets each theme, and each language meets both. */
const READERS = {
  "wide-light": { colorScheme: "light", viewport: { width: 1280, height: 900 } },
  "wide-dark-zh": { colorScheme: "dark", locale: "zh-CN" },
  "phone-dark": { ...PHONE, viewport: { width: 320, height: 780 }, colorScheme: "dark" },
  "phone-light-zh": { ...PHONE, colorScheme: "light", locale: "zh-CN" },
} as const;

/** In both themes, whichever the reader has. */
async function takeScreenshots(page, folder: string, name: string) {
  const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  for (const colorScheme of isDark ? ["light", "dark"] : ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(folder, `${name.replace(/light|dark/, colorScheme)}.png`) });
  }
}

async function inspect(page, name: string) {
  const folder = process.env.PAGE_SCREENSHOTS;
  if (folder) await takeScreenshots(page, folder, name);
  await expectToFit(page);
  await expectAccessible(page);
}

test(
  "every view fits and passes axe, wide and narrow, light and dark, in both languages",
  async () => {
    const site = await startSite({
      channel: { senderPolicy: "pairing", allowedUsers: ["reviewer"] },
    });
    const { sessionId, pull, dead } = await liveABusyDay(site);
    const views = [
      ["needs", "#/needs", ".need"],
      ["sessions", "#/sessions", ".pr-chip .icon-pending"],
      ["session", `#/sessions/${sessionId}`, ".prompt.relayed"],
      ["prs", "#/prs", ".pr-row"],
      ["pr", `#/prs/${pull.url}`, ".event"],
      ["pr-dead", `#/prs/${dead.url}`, ".event .tag.bad"],
      ["health", "#/health", ".reading .buttons"],
      ["api", "#/api", ".reference table"],
      ["api-operation", "#/api/promptSession", ".endpoint"],
    ];

    for (const [reader, options] of Object.entries(READERS)) {
      const page = await openPage(site.link, options);
      for (const [view, fragment, lastToAppear] of views) {
        await page.goto(`${site.baseUrl}/${fragment}`);
        await page.locator(lastToAppear).first().waitFor();
        await inspect(page, `${view}-${reader}`);
      }
      await page.goto(`${site.baseUrl}/#/sessions`);
      await page.getByRole("link", { name: "#9517" }).focus();
      await inspect(page, `all-prs-${reader}`);
      await page.locator(".list-tools .primary").click();
      await page.getByRole("combobox").first().waitFor();
      await inspect(page, `new-session-${reader}`);
      await page.close();
    }

    await rename(site.cwd, `${site.cwd}-moved`);
    const page = await openPage(site.link, READERS["phone-dark"]);
    await page.getByRole("link", { name: "Health" }).click();
    await page.getByText("Partial", { exact: true }).waitFor();
    await inspect(page, "health-partial-phone-dark");
    await site.stop();
    await page.getByRole("link", { name: "Sessions", exact: true }).click();
    await page.getByText("Reconnecting").waitFor();
    await inspect(page, "reconnecting-phone-dark");
  },
  TOUR_TIMEOUT_MS,
);

test("so do the views of someone who has not signed in, or has no session yet", async () => {
  const site = await startSite();
  for (const reader of ["wide-dark-zh", "phone-dark"] as const) {
    const page = await openPage(site.baseUrl, READERS[reader]);
    await page.locator(".sign-in").waitFor();
    await inspect(page, `sign-in-${reader}`);
    await page.goto(site.link);
    await page.getByText("homeward run").waitFor();
    await inspect(page, `first-steps-${reader}`);
    await page.goto(`${site.baseUrl}/#/needs`);
    await page.getByText(/Nothing needs you|没有需要你处理/).waitFor();
    await inspect(page, `no-needs-${reader}`);
    await page.goto(`${site.baseUrl}/#/prs`);
    await page.getByText(/No pull request is being watched|没有正在关注的 PR/).waitFor();
    await inspect(page, `no-prs-${reader}`);
  }
});
