import { HOUR_MS, isoTime } from "@homeward/base";

// dws reads and writes a time that has no zone as Shanghai's, wherever it runs.

export function writeTime(timeMs: number): string {
  return isoTime(timeMs + 8 * HOUR_MS)
    .slice(0, 19)
    .replace("T", " ");
}

/** It also writes milliseconds since the epoch. NaN if it is neither. */
export function readTime(time: string | number): number {
  if (/^\d+$/.test(String(time))) return Number(time);
  return Date.parse(String(time).replace(/^(\S+) ([\d:]+)$/, "$1T$2+08:00"));
}
