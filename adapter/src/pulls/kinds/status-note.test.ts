import { expect, test } from "vitest";
import { isStatusNote, isStatusRewrite } from "./status-note.ts";

test.each([
  "Queued, position 3.",
  "Reviewing 4f2a9c1…",
  "> [!IMPORTANT]\n> ## Review skipped\n> Drafts are left alone. Mention me to start one.",
  "> [!WARNING]\n> ## Rate limit exceeded\n> Try again in 12 minutes.",
  "Helper is working… [View job run](https://example.com/runs/1)",
  "### Deploy preview for acme-site is ready!",
  "Review complete. No issues found.",
  "Sorry @some-one, you have reached your weekly limit of 500 diff characters.",
  "Hello @author, I'm Helper! I'm currently reviewing this pull request.",
  "✅ Addressed in commit 4f2a9c1",
  "",
  "## Review limit reached\nWait a while.\n<details><summary>What to do about this issue</summary>You must pay.</details>",
  "## Review failed\nThe head moved meanwhile.\n\n---\nConsider telling your friends about us.",
  "Helper Review: Didn't find any major issues. Bravo.\n<details>I can fix things too.</details>",
])("%j asks for nothing", (text) => {
  expect(isStatusNote(text)).toBe(true);
});

test.each([
  "Running this twice deletes the user's data.",
  "The queued jobs are never started.",
  "Review in progress. So far: src/cache.ts:12 leaks.",
  "Review skipped for one file. The other has a bug.",
  "Deploy preview failed.",
  "The retry loop is working on a stale copy of the list.",
  "Caching is working. The second call returns stale data.",
  "On a rate limit exceeded answer, the client logs its token.",
  "This script deletes the production bucket after each preview deployment.",
  "The handler leaks one socket per call, and never closes its pool. Deploy preview is ready.",
  "## Reviews paused\n<details>Potential issue: the lock is never released.</details>",
  "Review complete. 2 issues found.",
  "这里会泄漏句柄。",
])("%j may be a finding", (text) => {
  expect(isStatusNote(text)).toBe(false);
});

test.each([
  ["Coverage is 81.5% (+0.2%)", "Coverage is 81.3% (-0.1%)", true],
  ["| site | Ready | Jan 4, 9:05am |", "| site | Building | Jan 4, 9:01am |", true],
  ["2 issues at 4f2a9c1", "2 issues at 77b0e3d", true],
  ["3 issues at 4f2a9c1", "2 issues at 77b0e3d", false],
  ["## Walkthrough\nIt now handles errors too.", "## Walkthrough\nIt adds a cache.", true],
  ["## Walkthrough\n❌ The title is wrong.", "## Walkthrough\nIt adds a cache.", false],
  ["## Walkthrough\nIt adds a cache.", "Review in progress.", false],
  ["Failed tests: 3", "Failed tests: 0", false],
  ["b.ts has an unused import", "a.ts has an unused import", false],
])("%j after %j is a mere rewrite: %s", (changed, earlier, isRewrite) => {
  expect(isStatusRewrite(changed, changed, earlier)).toBe(isRewrite);
});
