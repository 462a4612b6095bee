import { availableParallelism, cpus, release, totalmem, type } from "node:os";
import type { Comparison, Judged } from "./comparison.ts";

export const MIB = 1024 * 1024;

export interface Findings<Row extends Comparison = Comparison> {
  comparisons: Row[];
  /** How figures moved during the measure. The keys are the columns' headings. */
  series?: Record<string, number>[];
}

export interface Report {
  machine: string;
  node: string;
  peer: string;
  /** The load average of the minute before the run. A busy machine spoils every time. */
  loadBefore: number;
  quick: boolean;
  measures: Record<string, Findings<Judged>>;
}

export function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  return `${processor}, ${Math.round(totalmem() / MIB / 1024)} GiB, ${type()} ${release()}`;
}
