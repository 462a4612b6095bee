import { test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";
import { expectAccessible, expectText, openPage } from "./browser.fixture.ts";

test("the demo leaves the page running on its story", async () => {
  const demo = scratchHome().start(["demo"]);
  const [link] = await demo.waitFor(/http:\S+#token=\S+(?=\s)/);
  const page = await openPage(link);
  await page.getByRole("link", { name: /^Merged #/ }).waitFor();
  await page.locator(".row-link").first().click();
  for (const news of ["CI failed", "New comment", "Merge conflict", "PR merged"]) {
    await expectText(page.locator(".prompt.relayed"), news);
  }
  await expectAccessible(page);
});
