import { availableParallelism, cpus, release, totalmem, type } from "node:os";
import type { Comparison, Judged } from "./comparison.ts";

export const MIB = 1024 * 1024;

export interface Findings<Row extends Comparison = Comparison> {
  comparisons: Row[];
  /** How figures moved during the measure. The keys are the columns' headings. */
  series?: Record<string, number>[];
}

interface Measured extends Findings<Judged> {
  /** The load average of the minute before its run. A busy machine spoils every time. */
  loadBefore: number;
}

export interface Report {
  machine: string;
  node: string;
  peer: string;
  quick: boolean;
  measures: Record<string, Measured>;
}

export function describeMachine(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  return `${processor}, ${Math.round(totalmem() / MIB / 1024)} GiB, ${type()} ${release()}`;
}
