import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import schema from "../../generated/config.schema.json" with { type: "json" };
import { type Home, writePrivateFile } from "../home/home-folder.ts";
import { printError } from "../terminal/print.ts";
import type { Config } from "./load-config.ts";
import { SCHEMA_FILE_NAME, STARTER_CONFIG } from "./starter.ts";

/** Writes the starter where there is no config yet, and keeps the schema that it names current. */
export function writeStarter(home: Home, config: Config): void {
  const schemaFile = join(home.folder, SCHEMA_FILE_NAME);
  const schemaText = JSON.stringify(schema);
  if (!existsSync(schemaFile) || readFileSync(schemaFile, "utf8") !== schemaText) {
    writePrivateFile(schemaFile, schemaText);
  }
  if (config.isStarter) {
    writePrivateFile(config.path, STARTER_CONFIG);
    printError(`Wrote a starter config to ${config.path}`);
  }
}
