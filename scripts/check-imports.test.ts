import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testkit/src/scratch.fixture.ts";

/** Runs the linter on a tree in which each file imports a type from each of these. */
function lint(files: Record<string, string[]>) {
  const cwd = scratchFolder();
  for (const [path, imports] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    const lines = imports.map((from, index) => `import type { T${index} } from "${from}";`);
    writeFileSync(join(cwd, path), lines.join("\n"));
  }
  const script = join(import.meta.dirname, "check-imports.ts");
  return spawnSync(process.execPath, [script], { cwd, encoding: "utf8" });
}

test("imports that point one way pass, and a test may import the whole and the testkit", () => {
  const result = lint({
    "server/src/index.ts": ["./http/app.ts", "@homeward/base"],
    "server/src/http/app.ts": ["../store/rows.ts", "../limits.ts"],
    "server/src/store/rows.ts": ["../limits.ts"],
    "server/src/store/rows.test.ts": ["../index.ts", "@homeward/testkit/github-stub"],
    "server/src/limits.ts": [],
  });
  expect(result).toMatchObject({ status: 0, stderr: "" });
});

test("each kind of wrong import fails, and is named", () => {
  const { status, stderr } = lint({
    "sdk/src/a.fixture.ts": ["./b.fixture.ts"],
    "sdk/src/b.fixture.ts": ["./a.fixture.ts"],
    "cli/src/a/x.ts": ["../b/inner/y.ts"],
    "cli/src/a/w.ts": [],
    "cli/src/b/inner/y.ts": [],
    "cli/src/b/z.ts": ["../a/w.ts"],
    "base/src/index.ts": ["@homeward/sdk"],
    "server/src/index.ts": ["@homeward/testkit/github-stub"],
    "server/src/index.test.ts": ["@homeward/adapter"],
    "web/src/main.tsx": ["../../base/src/index.ts"],
    "conformance/src/judge.ts": ["@homeward/server"],
  });

  expect(status).toBe(1);
  expect(
    stderr
      .trim()
      .split(/\n(?! )/)
      .sort(),
  ).toEqual([
    "Files import each other: sdk/src/a.fixture.ts → sdk/src/b.fixture.ts → sdk/src/a.fixture.ts",
    "Folders import each other:\n  cli/src/a/x.ts → cli/src/b/inner/y.ts\n  cli/src/b/z.ts → cli/src/a/w.ts",
    "Import another package by its name: web/src/main.tsx → base/src/index.ts",
    "The judge knows a daemon only by its contract: conformance/src/judge.ts → @homeward/server",
    "base/ may import no other package of ours: base/src/index.ts → @homeward/sdk",
    "server/ may import openapi, base: server/src/index.test.ts → @homeward/adapter",
    "server/ may import openapi, base: server/src/index.ts → @homeward/testkit/github-stub",
  ]);
});
