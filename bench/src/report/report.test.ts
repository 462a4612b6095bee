import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CHECKOUT } from "../harness/harness.ts";
import { atMost, type Comparison, judge, type Target } from "./comparison.ts";
import { toMarkdown, withFigures } from "./markdown.ts";
import { record } from "./record.ts";
import type { Report } from "./report.ts";
import { median, p99 } from "./statistics.ts";

function comparison(ours: number, theirs: number, target?: Target): Comparison {
  return { what: "Start", unit: "ms", ours, against: "peer", theirs, target };
}

function reportOf(...comparisons: Comparison[]): Report {
  const measures = { start: { loadBefore: 0, comparisons: comparisons.map(judge) } };
  return { machine: "A laptop", node: "24", peer: "Qwen", quick: false, measures };
}

function rowsOf(report: Report): string[][] {
  const lines = toMarkdown(report).match(/^\|.*/gm)!.slice(2);
  return lines.map((line) =>
    line
      .slice(1, -1)
      .split("|")
      .map((cell) => cell.trim()),
  );
}

describe("percentiles", () => {
  test("are samples, ranked as numbers", () => {
    expect(median([100, 9, 20])).toBe(20);
    expect(median([4, 3, 2, 1])).toBe(2);
  });

  test("the p99 of 1,000 samples forgives ten slow ones, and not eleven", () => {
    const withSlow = (count) =>
      Array.from({ length: 1000 }, (_, index) => (index < count ? 50 : 1));
    expect([p99(withSlow(10)), p99(withSlow(11))]).toEqual([1, 50]);
  });

  test("of no samples are an error, and so cannot meet a target", () => {
    expect(() => median([])).toThrow(/no samples/);
  });
});

test.each<[number, Target["bound"], number, number, string]>([
  [3.9, "below", 1, 4, "met"],
  [4, "below", 1, 4, "missed"],
  [5, "at-most", 1.25, 4, "met"],
  [5.001, "at-most", 1.25, 4, "missed"],
  [6.5, "at-most", 1 / 200, 1300, "met"],
  [6.6, "at-most", 1 / 200, 1300, "missed"],
  [7000, "at-least", 0.5, 14_000, "met"],
  [6999, "at-least", 0.5, 14_000, "missed"],
  [0, "at-most", 1, 0, "met"],
  [1, "at-most", 1, 0, "missed"],
  [Number.NaN, "at-most", 10, 1, "missed"],
  [Number.NaN, "at-least", 0.5, 1, "missed"],
])("%d, to be %s %d times %d, has %s its target", (ours, bound, ratio, theirs, verdict) => {
  expect(judge(comparison(ours, theirs, { bound, ratio })).verdict).toBe(verdict);
});

describe("the table", () => {
  const report = reportOf(
    comparison(4, 1300.4, atMost(1 / 200)),
    comparison(0.7512, 0.5, atMost(1.25)),
    comparison(3, 0),
  );

  test("gives both figures, their ratio, the target and the verdict", () => {
    expect(rowsOf(report)).toEqual([
      ["Start", "4 ms", "peer", "1,300 ms", "1/325", "≤ 1/200", "met"],
      ["Start", "0.751 ms", "peer", "0.5 ms", "1.5", "≤ 1.25", "MISSED"],
      ["Start", "3 ms", "peer", "0 ms", "", "", ""],
    ]);
  });

  test("counts only the rows that have a target", () => {
    expect(toMarkdown(report)).toContain("Targets met: 1 of 2.");
  });

  test("replaces the manual's figures, and nothing else of the page", () => {
    const page = readFileSync(join(CHECKOUT, "docs/benchmarks.md"), "utf8");
    const [before, , after] = page.split(/<!-- \/?figures -->/);
    const recorded = withFigures(page, report).split(/<!-- \/?figures -->/);
    expect(recorded).toEqual([before, `\n\n${toMarkdown(report)}\n`, after]);
  });
});

describe("recording", () => {
  function recorder() {
    const folder = mkdtempSync(join(tmpdir(), "homeward-record-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const files = { figures: join(folder, "figures.json"), page: join(folder, "page.md") };
    copyFileSync(join(CHECKOUT, "docs/benchmarks.md"), files.page);
    return {
      page: () => readFileSync(files.page, "utf8"),
      run(what: string, ours: number, facts = {}) {
        const { measures, ...report } = reportOf({ ...comparison(ours, 1), what });
        const own = { [what]: measures.start! };
        record(files, { ...report, ...facts, measures: own }, ["First", "Second"]);
      },
    };
  }

  test("in separate runs keeps each measure's latest figures, in the order of the measures", () => {
    const { page, run } = recorder();
    run("Second", 2);
    run("First", 9);
    run("First", 1);
    const rows = page().match(/^\| \w+ +\| \d+ ms/gm)!;
    expect(rows.map((row) => row.replace(/ +/g, " "))).toEqual([
      "| First | 1 ms",
      "| Second | 2 ms",
    ]);
  });

  test("never mixes two machines in one table", () => {
    const { page, run } = recorder();
    run("First", 1);
    const before = page();
    expect(() => run("Second", 2, { machine: "A server" })).toThrow(/another machine/);
    expect(page()).toBe(before);
  });
});
