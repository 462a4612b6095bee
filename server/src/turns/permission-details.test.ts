import { describe, expect, test } from "vitest";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { REPORTS, report } from "../testing/reports.fixture.ts";

async function requestAfter(updates: object[], dialect?) {
  const daemon = await startDaemon();
  daemon.agents.dialect = dialect;
  const session = await daemon.createSession();
  await session.prompt("hold");
  const turn = daemon.agents.lastTurn();
  report(turn, updates.slice(0, -1));
  turn.requestPermission({ toolCall: { toolCallId: "call", ...updates.at(-1) }, options: [] });
  return (await session.describe()).permissions[0];
}

describe.each(REPORTS)("a request of $name", ({ dialect, shell, askToRun, edit }) => {
  test("shows the whole command", async () => {
    const command = `npm test -- ${"'a.test.ts' ".repeat(200)}&&\ngit push --force`;
    const updates = [...shell(command, "", 0).slice(0, -1), askToRun(command)];
    const { details } = await requestAfter(updates, dialect);
    expect(details.replace("\ncwd: .", "")).toBe(command);
  });

  test("shows an edit's path and diff, however large the file", async () => {
    const same = "unchanged\n".repeat(30_000);
    const { details } = await requestAfter(edit("/a.ts", `${same}old\n`, `${same}new\n`), dialect);
    expect(details).toBe(`/a.ts\n@@ -29998 +29998 @@\n${" unchanged\n".repeat(3)}-old\n+new`);
  });
});

test("a request shows every argument that changes what its call does", async () => {
  const rawInput = { command: "rm -r build", cwd: "/etc", sandbox: "off", is_background: false };
  expect((await requestAfter([{ rawInput }])).details).toBe("rm -r build\ncwd: /etc\nsandbox: off");
});

test("a command that is too long to keep says that it was cut", async () => {
  const { details } = await requestAfter([{ rawInput: { command: "x".repeat(300_000) } }]);
  expect(details).toMatch(/^x+\n\[\d+ more characters were not kept\.\]$/);
});
