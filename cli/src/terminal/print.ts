import { styleText } from "node:util";
import { printable, printableJson } from "./printable.ts";

type Style = Parameters<typeof styleText>[0];

/** Commands print through this file alone, so no outside text reaches the terminal uncleaned. */
export function print(text = "", style?: Style): void {
  write(`${text}\n`, style);
}

/** Prints without ending the line, for text that arrives in pieces. */
export function write(text: string, style?: Style): void {
  const clean = printable(text);
  process.stdout.write(style === undefined ? clean : styleText(style, clean));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printableJson(value)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
