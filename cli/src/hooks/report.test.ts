import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { locateHome } from "../home/home-folder.ts";
import { sendReport } from "./report.ts";
import { announceToHooks, missedReportsIn, noteStopped } from "./serve-hooks.ts";

/** The hooks of one conversation, after the user has stopped the daemon. */
function withDaemonStopped(excluded: string[] = []) {
  const home = locateHome(scratchFolder());
  const withdraw = announceToHooks(home, { url: "", pid: process.pid, token: "" }, excluded);
  withdraw();
  noteStopped(home);
  const place = { conversationId: "one", cwd: "/home/me/widgets", transcriptPath: undefined };
  const report = (agentPid: number, event, call?) =>
    sendReport({ home, agent: "claude", agentPid, event: { ...place, event, call } });
  return {
    report,
    run(script: string, output: string) {
      const shell = { script, succeeded: true, reportsFailure: true, background: false };
      return report(1, "working", { id: script, tool: "Bash", ended: true, output, shell });
    },
    missed: async () => (await missedReportsIn(home)()).map((one) => one.report),
  };
}

test("one terminal's close replaces its own missed report, and not another's", async () => {
  const hooks = withDaemonStopped();
  await hooks.report(1, "opened");
  await hooks.report(2, "opened");
  await hooks.report(2, "closed");
  const left = (await hooks.missed()).map(({ pid, event }) => `${pid} ${event}`);
  expect(left.sort()).toEqual(["1 opened", "2 closed"]);
});

test.each([
  ["Acme/Widgets", 0],
  ["acme/*", 0],
  ["/home/me/", 0],
  ["/home/me/widgets", 0],
  ["/home/me/wid", 2],
  ["acme/secrets", 2],
])("with %s excluded, %i calls are kept for the daemon", async (entry, count) => {
  const hooks = withDaemonStopped([entry]);
  await hooks.run("gh pr create --body Secret", "https://github.com/acme/widgets/pull/1");
  await hooks.run("gh pr comment 1 --body Secret", "");
  const missed = await hooks.missed();
  expect(missed).not.toEqual([]);
  expect(missed.filter((one) => JSON.stringify(one).includes("Secret"))).toHaveLength(count);
});
