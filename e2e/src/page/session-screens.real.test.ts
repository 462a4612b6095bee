import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible, expectText, expectToFit, openPage, PHONE } from "./browser.fixture.ts";
import { type Site, startSite } from "./site.fixture.ts";

const TOUR_TIMEOUT_MS = 900_000;
const LONG_COMMAND = `${"docker run --rm --volume /srv/widgets:/src builder make all &&\n".repeat(30)}rm -rf dist`;
const FILE = "export const line = 1;\n".repeat(20_000);
/** Stripes, wider than a phone. */
const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAeAAAAAoAQAAAAAOYxRVAAAAIklEQVR42mP4QAFgGNU8qnlU86jmUc2jmkc1j2oe1UwuAAAl88p59s11+wAAAABJRU5ErkJggg==";

/** Between them they have both widths, themes and languages. */
const READERS = {
  "wide-light": { colorScheme: "light" },
  "phone-dark-zh": { ...PHONE, colorScheme: "dark", locale: "zh-CN" },
} as const;

const MODEL = {
  ...{ id: "model", name: "Model", category: "model", type: "select", currentValue: "large-1" },
  options: [{ value: "large-1", name: "Large" }],
};

const report = (update: object) => ({ kind: "report", update });
const call = (toolCallId: string, fields: object) =>
  report({ sessionUpdate: "tool_call", toolCallId, status: "completed", ...fields });

/** Tool calls as Codex reports them, each way in which a turn ends, and then a failed start. */
async function endEachWay(site: Site) {
  const output = "\u001B[32m✓ 13 passed\u001B[0m\n\u001B[1;31m✗ retries twice\u001B[0m";
  const picture = { type: "image", mimeType: "image/png", data: PICTURE };
  site.agent.on(
    "tests",
    call("test", {
      title: "npm test",
      kind: "execute",
      status: "failed",
      content: [{ type: "terminal", terminalId: "test" }],
      _meta: { terminal_output_delta: { data: output }, terminal_exit: { exit_code: 1 } },
    }),
    call("look", {
      title: "page.png",
      kind: "read",
      content: [{ type: "content", content: picture }],
    }),
    call("build", { title: "npm run build", kind: "execute", status: "in_progress" }),
    { kind: "stop", reason: "cancelled" },
  );
  site.agent.on("password", { kind: "stop", reason: "refusal" });
  site.agent.on(
    "novel",
    report({ sessionUpdate: "config_option_update", configOptions: [MODEL] }),
    { kind: "reply", text: "It was a dark" },
    { kind: "stop", reason: "max_tokens" },
  );
  const cost = { amount: 0.04, currency: "USD" };
  site.agent.on(
    "Greet",
    { kind: "reply", text: "Hello." },
    report({ sessionUpdate: "usage_update", used: 1, size: 2, cost }),
  );
  const id = await site.startSession("Greet me", { agent: "codex" });
  for (const text of ["Run the tests", "Guess the password", "Write a novel"]) {
    await site.prompt(id, text);
  }
  await expect.poll(async () => (await site.read(id)).state).toBe("dormant");
  site.agent.refuseRestore("locked");
  await site.client.POST("/session/{id}/resume", { params: { path: { id } }, body: {} });
  site.agent.refuseRestore(undefined);
  return id;
}

/** The diff comes in the call, and the request has only its title. */
async function askAboutEdit(site: Site) {
  const diff = { type: "diff", path: "big.ts", oldText: FILE, newText: `${FILE}retry();\n` };
  const toolCall = { toolCallId: "edit", title: "Edit files" };
  site.agent.on(
    "Edit",
    call("edit", { ...toolCall, kind: "edit", status: "pending", content: [diff] }),
    { kind: "ask", toolCall },
  );
  const id = await site.startSession("Edit the large file", { slug: "edit-the-very-large-file" });
  await site.prompt(id, "Then tidy up");
  await site.openPull(id, { number: 9517 });
  writeFileSync(join((await site.read(id)).cwd, "a-file-that-nobody-has-committed-so-far.ts"), "");
  return id;
}

test(
  "a session shows all that there is to judge, and its screens and dialogs fit and pass axe",
  async () => {
    const site = await startSite();
    site.agent.on("Build", { kind: "shell", command: LONG_COMMAND, ask: true });
    await site.openPullInTerminal("in-a-terminal", { number: 2, branch: "sign" });
    const ended = await endEachWay(site);
    const editing = await askAboutEdit(site);
    const building = await site.startSession("Build it");

    for (const [reader, options] of Object.entries(READERS)) {
      const page = await openPage(site.link, options);
      const transcript = page.locator(".turns");
      const open = (id: string) => page.goto(`${site.baseUrl}/#/sessions/${id}`);

      async function inspect(name: string) {
        const folder = process.env.PAGE_SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${name}-${reader}.png`) });
        await expectToFit(page);
        await expectAccessible(page);
      }

      await page.locator(".session-row").first().waitFor();
      await open(ended);
      await transcript.locator(".is-refused + .is-cut_off").waitFor();
      for (const title of ["page.png", "npm test"]) await transcript.getByText(title).click();
      await expectText(transcript.locator(".ansi-red"), "retries twice");
      await expect
        .poll(() => transcript.locator("img").evaluate((it) => it.naturalWidth))
        .toBeGreaterThan(0);
      expect(await transcript.locator(".is-cancelled .unfinished").count()).toBe(1);
      await expectText(transcript.locator(".is-completed"), "0.04 USD");
      await expectText(page.locator(".session-notices"), "codex could not start");
      expect(await page.locator(".session-header").textContent()).toMatch(/large-1 · .*default/);
      await inspect("session-endings");

      await open("in-a-terminal");
      await expectText(page.locator(".session-header"), "Claude Code");
      await page.locator(".session-notices button").waitFor();
      await inspect("session-terminal");

      await open(building);
      const command = page.locator(".permission .code-block");
      await expectText(command, LONG_COMMAND);
      expect(await command.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
      await expect
        .poll(() => page.locator(".permission button").last().evaluate(isUncovered))
        .toBe(true);
      await inspect("session-command");

      await open(editing);
      await expectText(page.locator(".permission .good"), "+retry();");
      await inspect("session-edit");
      for (const [index, lastToAppear] of [".uncommitted", "input", "p"].entries()) {
        await page.locator(".session-header .buttons > button").nth(index).click();
        await page.getByRole("dialog").locator(lastToAppear).waitFor();
        await inspect(`session-dialog-${index}`);
        await page.keyboard.press("Escape");
      }
      await page.close();
    }
  },
  TOUR_TIMEOUT_MS,
);

function isUncovered(element: Element) {
  const { left, bottom } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 10, bottom - 2));
}
