import type { Judged, Target } from "./comparison.ts";
import type { Report } from "./report.ts";

const HEADINGS = ["Measure", "Homeward", "Against", "Its figure", "Ratio", "Target", "Verdict"];
const SIGNS: Record<Target["bound"], string> = { below: "<", "at-most": "≤", "at-least": "≥" };
const VERDICTS = { met: "met", missed: "MISSED" };
const RECORDED = /(?<=<!-- figures -->\n).*(?=<!-- \/figures -->)/s;

const threeDigits = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** Its columns are padded, so that it reads as well in a terminal as in the manual. */
export function toMarkdown(report: Report, { withSeries = true } = {}): string {
  const findings = Object.values(report.measures);
  const comparisons = findings.flatMap(({ comparisons }) => comparisons);
  const blocks = [
    describeRun(report),
    table([HEADINGS, ...comparisons.map(describeComparison)]),
    ...findings.flatMap(({ series }) => (series && withSeries ? seriesTable(series) : [])),
    tally(comparisons),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** Replaces what stands between the page's two `figures` comments. */
export function withFigures(page: string, report: Report): string {
  if (!RECORDED.test(page)) {
    throw new Error("The page has no <!-- figures --> and <!-- /figures --> lines. Put them back.");
  }
  return page.replace(RECORDED, () => `\n${toMarkdown(report, { withSeries: false })}\n`);
}

function describeRun({ machine, node, peer, quick, measures }: Report): string {
  const load = Math.max(0, ...Object.values(measures).map(({ loadBefore }) => loadBefore));
  const run = `${machine}; load at most ${load.toFixed(1)} before a run. Node ${node}. The peer is ${peer}.`;
  return quick ? `${run}\nThis was a quick run, with too few samples to quote.` : run;
}

function describeComparison(row: Judged): string[] {
  const figure = (value: number): string => `${threeDigits.format(value)} ${row.unit}`.trim();
  return [
    row.what,
    figure(row.ours),
    row.against,
    figure(row.theirs),
    row.ratio === null ? "" : describeRatio(row.ratio),
    row.target ? `${SIGNS[row.target.bound]} ${describeRatio(row.target.ratio)}` : "",
    row.verdict === null ? "" : VERDICTS[row.verdict],
  ];
}

function describeRatio(ratio: number): string {
  const isSmall = ratio > 0 && ratio < 0.4;
  return isSmall ? `1/${threeDigits.format(1 / ratio)}` : threeDigits.format(ratio);
}

function seriesTable(series: Record<string, number>[]): string {
  const rows = series.map((point) => Object.values(point).map(threeDigits.format));
  return table([Object.keys(series[0] ?? {}), ...rows]);
}

function tally(comparisons: Judged[]): string {
  const judged = comparisons.filter(({ verdict }) => verdict !== null);
  const met = judged.filter(({ verdict }) => verdict === "met");
  return `Targets met: ${met.length} of ${judged.length}.`;
}

function table([headings = [], ...rows]: string[][]): string {
  const widths = headings.map((heading, column) =>
    Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  return [headings, rule, ...rows]
    .map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
