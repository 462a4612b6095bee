import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../scratch.fixture.ts";

const CHECKOUT = join(import.meta.dirname, "../../..");

test("in CI, a run fails on each way of skipping a test, and names it", () => {
  const root = scratchFolder();
  mkdirSync(join(root, "some/src"), { recursive: true });
  writeFileSync(
    join(root, "some/src/skips.test.ts"),
    `test("runs", () => {});
    test.skipIf(true)("by a condition", () => {});
    test("from inside", ({ skip }) => skip());
    test.todo("left to do");`,
  );
  const config = join(CHECKOUT, "vitest.config.ts");
  const { status, stdout, stderr } = spawnSync(
    join(CHECKOUT, "node_modules/.bin/vitest"),
    ["run", "--globals", "--config", config, "--root", root],
    { env: { PATH: process.env.PATH, CI: "true", NO_COLOR: "1" }, encoding: "utf8" },
  );

  expect(stdout).toContain("1 passed");
  expect(stderr.match(/(?<=^Skipped.* > ).*/gm)).toEqual([
    "by a condition",
    "from inside",
    "left to do",
  ]);
  expect(status).toBe(1);
});
