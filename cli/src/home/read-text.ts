import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Reads UTF-8, or the UTF-16 that a byte-order mark announces. */
export function readText(path: string): string {
  return legacyHookDecode(readFileSync(path));
}
