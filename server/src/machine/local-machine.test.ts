import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createMachine } from "./local-machine.ts";

test.each([
  ["echo Mon Jan  5 10:00:00 2026", Date.UTC(2026, 0, 5, 10)],
  ["exit 1", 0],
  ["echo unknown", 0],
])("a process that runs is not taken for gone when ps does: %s", async (script, startedAt) => {
  const folder = mkdtempSync(join(tmpdir(), "homeward-ps-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "ps"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const machine = createMachine({ env: { PATH: folder }, worktreesFolder: folder });
  expect(await machine.processStartedAt(process.pid)).toBe(startedAt);
});
