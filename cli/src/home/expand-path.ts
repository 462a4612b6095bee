import { homedir } from "node:os";
import { resolve } from "node:path";

/** A shell expands `~` only in some places, and nothing does so in a file. */
export function expandTilde(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

export function absolutePath(path: string, relativeTo = process.cwd()): string {
  return resolve(relativeTo, expandTilde(path));
}
