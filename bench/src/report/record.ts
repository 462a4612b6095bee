import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { withFigures } from "./markdown.ts";
import type { Report } from "./report.ts";

interface Files {
  /** The report of all that was recorded, as JSON. */
  figures: string;
  page: string;
}

/**
 * Lays a report's measures over those recorded before, and writes the page's table in the order of
 * `names`. The table names one machine, so it refuses to keep the figures of another.
 */
export function record(files: Files, report: Report, names: readonly string[]): void {
  const earlier: Report = existsSync(files.figures)
    ? JSON.parse(readFileSync(files.figures, "utf8"))
    : report;
  if ((["machine", "node", "peer"] as const).some((fact) => earlier[fact] !== report[fact])) {
    throw new Error(
      `${files.figures} is of another machine, Node or peer. Delete it, and record every measure anew.`,
    );
  }
  const all = { ...earlier.measures, ...report.measures };
  const measures = Object.fromEntries(
    names.flatMap((name) => (all[name] ? [[name, all[name]]] : [])),
  );
  const whole = { ...report, measures };
  writeFileSync(files.page, withFigures(readFileSync(files.page, "utf8"), whole));
  writeFileSync(files.figures, `${JSON.stringify(whole, null, 2)}\n`);
}
