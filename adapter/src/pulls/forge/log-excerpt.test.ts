import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOfLog } from "./log-excerpt.ts";

const EXIT = "##[error]Process completed with exit code 1.";
const stamped = (lines: string[]) =>
  lines.map((line) => `2026-01-01T00:00:00.1234567Z ${line}\r\n`).join("");
const filler = (length: number, word = "ok") => Array.from({ length }, (_, n) => `${word} ${n}`);
const excerptOf = (...chunks: string[]) => excerptOfLog(ReadableStream.from(chunks));

const LOG = `\uFEFF${stamped([
  "##[group]Run npm ci",
  "##[endgroup]",
  "Error: a retry that went well",
  "##[group]Run npm test",
  "10%\r50%\r100%",
  "\u001b[31mAssertionError: expected 2 to be 3\u001b[0m",
  "",
  EXIT,
  "Post job cleanup.",
  ...filler(100, "cleaning"),
])}`;

test("the excerpt is the failed step, without timestamps, colours or the clean-up after it", async () => {
  expect((await excerptOf(LOG))?.split("\n")).toEqual([
    "[2 lines left out]",
    "Run npm test",
    "100%",
    "AssertionError: expected 2 to be 3",
    EXIT,
    "[101 lines left out]",
  ]);
});

test("the excerpt is the same wherever the download is split", async () => {
  const whole = await excerptOf(LOG);
  const property = fc.asyncProperty(fc.nat(500), fc.nat(500), async (a, b) => {
    expect(await excerptOf(LOG.slice(0, a), LOG.slice(a, a + b), LOG.slice(a + b))).toBe(whole);
  });
  await fc.assert(property, { seed: 1 });
});

test("an error far above the step's end is shown too", async () => {
  const error = "src/a.ts(3,1): error TS2304: Cannot find name 'x'.";
  const excerpt = await excerptOf(stamped([...filler(500), error, ...filler(500), EXIT]));

  expect(excerpt).toMatch(
    /^\[500 lines left out\]\nsrc\/a\.ts.*\[458 lines left out\].*code 1\.$/s,
  );
});

test("of many failed steps the first and the last are shown", async () => {
  const steps = ["first", "second", "third"].flatMap((name) => [`##[group]Run ${name}`, EXIT]);

  expect((await excerptOf(stamped(steps)))?.match(/Run \w+/g)).toEqual(["Run first", "Run third"]);
});

test("a log with no error mark gives its end, and an empty one nothing", async () => {
  expect(await excerptOf([...filler(500), "Killed"].join("\n"))).toMatch(/ok 499\nKilled$/);
  expect(await excerptOf("")).toBeUndefined();
});

test("the excerpt is bounded, however long the lines and however many the errors", async () => {
  const endless = Array.from({ length: 200 }, () => "x".repeat(50_000));
  const errors = stamped(filler(2000, `##[error]${"y".repeat(1000)}`));
  const excerpt = await excerptOf(...endless, `\n${errors}##[group]Run more\n${errors}`);

  expect(excerpt!.length).toBeLessThan(8000);
  expect(excerpt).toContain("y [line cut]");
});

test("200 MB of lines, half of it one single line, pass through a heap of 32 MB", async () => {
  const script = `
    async function* download() {
      const lines = Buffer.from(("passed ".repeat(70) + "\\n").repeat(102));
      for (let n = 0; n < 2000; n += 1) yield lines.toString();
      for (let n = 0; n < 2000; n += 1) yield Buffer.alloc(50_000, "x").toString();
      yield "\\n${EXIT}";
    }
    const { parentPort, workerData } = require("node:worker_threads");
    import(workerData).then(async (log) => parentPort.postMessage(await log.excerptOfLog(download())));`;
  const worker = new Worker(script, {
    eval: true,
    execArgv: [],
    workerData: new URL("./log-excerpt.ts", import.meta.url).href,
    resourceLimits: { maxOldGenerationSizeMb: 32 },
  });

  expect(await once(worker, "message")).toEqual([expect.stringContaining(EXIT)]);
});
