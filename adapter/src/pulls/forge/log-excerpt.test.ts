import { once } from "node:events";
import { Worker } from "node:worker_threads";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOfLog, unpackLog } from "./log-excerpt.ts";

const EXIT = "##[error]Process completed with exit code 1.";
const stamped = (lines: string[]) =>
  lines.map((line) => `2026-01-01T00:00:00.1234567Z ${line}\r\n`).join("");
const filler = (length: number, word = "ok") => Array.from({ length }, (_, n) => `${word} ${n}`);
const read = (...chunks: string[]) => excerptOfLog(ReadableStream.from(chunks));
const excerptOf = async (...chunks: string[]) => (await read(...chunks))?.logExcerpt;
/** Lines that differ in more than their numbers. */
const varied = (length: number, start: string) =>
  Array.from(
    { length },
    (_, n) => `${start} ${n.toString(26).replace(/\d/g, (d) => "qrstuvwxyz"[d]!)}`,
  );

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

test.each([
  "src/a.ts(3,1): error TS2304: Cannot find name 'x'.",
  "lib/ring.c:41:9: error: 'head' undeclared",
  "error[E0382]: borrow of moved value: `ring`",
  "e: Ring.kt:12:5 Unresolved reference 'head'.",
  "[ERROR] /src/Ring.java:[12,5] incompatible types",
  "ring.py:3:1: F401 'os' imported but unused",
  "E   assert 2 == 3",
  "--- FAIL: TestRing (0.01s)",
  "npm error ERESOLVE could not resolve",
  "#9 3.1 sh: 1: cmake: not found",
  "panic: test timed out after 10m0s",
  "FATAL ERROR: JavaScript heap out of memory",
  "run.sh: line 4: 311 Killed  ./ring",
])("%s is found, with the line after it, amid errors that do no harm", async (cause) => {
  const noise = varied(400, "ERROR the cache has no entry for");
  const log = await read(stamped([...noise, cause, "more on it", ...filler(9), ...noise, EXIT]));

  for (const text of [log!.logExcerpt, log!.logBrief])
    expect(text).toContain(`${cause}\nmore on it`);
});

test("warnings, passed tests and the step's own script do not take the first error's place", async () => {
  const script = ["##[group]Run ./build", ...varied(30, "echo a.c:1: error:"), "shell: bash"];
  const harmless = [...varied(30, "[WARNING] A.java:[1,2]"), ...varied(30, "✓ AssertionError")];
  const errors = varied(200, "b.c:1: error: lost");
  const log = await read(stamped([...script, ...filler(9), ...harmless, ...errors, EXIT]));

  expect(log!.logBrief).toContain(`${errors[0]}\n`);
  expect(log!.logBrief).not.toContain("echo");
});

test("a compiler's error is shown from a step that was allowed to pass", async () => {
  const build = ["##[group]Run make || true", "a.c:1: error: lost", ...filler(100)];

  expect(await excerptOf(stamped([...build, "##[group]Run ./a", EXIT]))).toContain("error: lost");
});

test("a log longer than an excerpt is kept, up to its last million characters", async () => {
  const lines = filler(300_000);
  const kept = unpackLog((await read(lines.join("\n")))!.packedLog!);
  const [notice, ...rest] = kept.split("\n");

  expect(unpackLog((await read(stamped(filler(2000))))!.packedLog!)).toBe(filler(2000).join("\n"));
  expect(notice).toBe(`[${lines.length - rest.length} lines left out]`);
  expect([rest.length, rest.at(-1)]).toEqual([100_000, "ok 299999"]);
  expect(await read(LOG)).not.toHaveProperty("packedLog");
});

test("other work gets its turn while a long log is read", async () => {
  const order: string[] = [];
  setImmediate(() => order.push("other work"));
  await read(...Array(20).fill("passed\n".repeat(10_000)));

  expect([...order, "read"]).toEqual(["other work", "read"]);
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

  expect(excerpt!.length).toBeLessThanOrEqual(6000);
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

  expect(await once(worker, "message")).toMatchObject([
    { logExcerpt: expect.stringContaining(EXIT) },
  ]);
});
