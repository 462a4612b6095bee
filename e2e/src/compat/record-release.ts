/** Records what this version promises in e2e/releases/VERSION, for every later one to be held to. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readContract } from "@homeward/openapi";
import manifest from "../../../package.json" with { type: "json" };
import { readStored } from "./read-stored.ts";
import { saveSample } from "./sample-story.ts";
import { listSurface } from "./surface.ts";

const folder = join(import.meta.dirname, "../../releases", manifest.version);
if (existsSync(join(folder, "openapi.yaml"))) {
  console.error(`${manifest.version} is recorded, and a record never changes. Raise the version.`);
  process.exit(1);
}

mkdirSync(folder, { recursive: true });
await saveSample(folder);
const { answers } = await readStored(folder);
writeFileSync(join(folder, "answers.json"), `${JSON.stringify(answers, null, 2)}\n`);
writeFileSync(join(folder, "surface.txt"), `${listSurface().join("\n")}\n`);
writeFileSync(join(folder, "openapi.yaml"), readContract());
console.log(`Recorded ${manifest.version}. Add a program.ts there that uses whatever is new.`);
