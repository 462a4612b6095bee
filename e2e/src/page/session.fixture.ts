import { expect } from "vitest";
import { openPage } from "./browser.fixture.ts";
import { startSite } from "./site.fixture.ts";

/** The page, open on a session that has had one turn. */
export async function openSession(slug?: string) {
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
