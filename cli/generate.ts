/** Writes the config file's JSON Schema. With `--check` it fails on a stale one. */
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { configJsonSchema } from "./src/config/schema.ts";

const path = new URL("generated/config.schema.json", import.meta.url);
const $comment = "Generated from cli/src/config/schema.ts. Run `npm run generate`; do not edit.";
const text = `${JSON.stringify({ $comment, ...configJsonSchema() }, null, 2)}\n`;

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
if (!check) {
  writeFileSync(path, text);
} else if (readFileSync(path, "utf8") !== text) {
  console.error("cli/generated/config.schema.json is out of date. Run: npm run generate");
  process.exitCode = 1;
}
