import { readFileSync } from "node:fs";

/** The contract as it was written. The path holds from this folder and from the bundle in `dist/`. */
export function readContract(): string {
  return readFileSync(new URL("../openapi/openapi.yaml", import.meta.url), "utf8");
}
