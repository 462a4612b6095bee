import stringWidth from "string-width";
import { printableLine } from "./printable.ts";

const GAP = 2;

/** Lines whose columns align, wide characters included. The last column is left unpadded. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printableLine));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
    });
  }
  return cells.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell) + GAP))
      .join("")
      .trimEnd(),
  );
}
