import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { expect, onTestFinished, test } from "vitest";
import { readDriver } from "../../judge/judge.fixture.ts";
import { simulate, toJunit } from "../index.ts";

const REFERENCE = join(import.meta.dirname, "../../../examples/reference");

async function play(folder: string, runs: number) {
  const driver = readDriver(join(folder, "driver.yaml"), { PYTHON: programCommand("python") });
  const lines = [];
  const result = await simulate({ driver, runs, print: (line) => lines.push(line) });
  return { ...result, printed: lines.join("\n") };
}

test("a sound daemon with no optional feature passes, through kills and lost 202s", async () => {
  const result = await play(REFERENCE, 5);

  expect(result.passed, result.printed).toBe(true);
  expect(result.daemonKills).toBeGreaterThanOrEqual(5);
  expect(result.lost202s).toBeGreaterThanOrEqual(3);
  expect(result.printed).toMatch(/one-host +not checked/);
  expect(toJunit(result)).toContain('failures="0" errors="0" skipped="4"');
});

test("a daemon that stores no key fails, with a story of a few steps", {
  timeout: 600_000,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), "homeward-planted-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(REFERENCE, folder, { recursive: true });
  const file = join(folder, "operations.py");
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace("self.store.use_key(id, key, admission)", "pass"),
  );

  const result = await play(folder, 1);

  expect(Object.keys(result.broken), result.printed).toContain("once");
  const { scenario } = result.counterexamples[Object.keys(result.broken).indexOf("once")];
  expect(scenario.steps.length).toBeLessThanOrEqual(6);
  expect(toJunit(result)).toMatch(/name="once"[^>]*><failure message="Seed 1: [^>]*>Set-up: /);
});
