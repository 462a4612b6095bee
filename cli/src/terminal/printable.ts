import { stripVTControlCharacters } from "node:util";

/** Control characters but tab and line feed, and the marks that reorder what a terminal shows. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot move the cursor, retitle the window or hide what was printed before it. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\ufffd");
}

/** For a cell or a label, where a line break could pass for a line of our own. */
export function printableLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** JSON escapes only the controls below space, so the others are escaped here. No data is lost. */
export function printableJson(value: unknown): string {
  return escapeUnprintable(JSON.stringify(value, null, 2));
}

export function printableJsonLine(value: unknown): string {
  return escapeUnprintable(JSON.stringify(value));
}

function escapeUnprintable(json: string): string {
  return json.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
