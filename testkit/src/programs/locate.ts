import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { type ProgramName, type Source, sourceOf } from "./list.ts";

/** Outside the workspace's install, and ignored by git. */
const ROOT = join(import.meta.dirname, "../../../.programs");

/** Written last, so an install that was cut short does not count. */
export const INSTALLED_MARK = ".installed";

/** The folder that a program from npm or conda-forge is installed in. Throws if it is not. */
export function programFolder(name: ProgramName): string {
  if (!isInstalled(name)) throw missing(name);
  return folderFor(name);
}

/** The path of one of a program's commands. Throws if the program is not installed. */
export function programCommand(name: ProgramName, command: string = name): string {
  const source = sourceOf(name);
  switch (source.from) {
    case "npm":
      return join(programFolder(name), "node_modules/.bin", command);
    case "conda-forge":
      return join(programFolder(name), "bin", command);
    case "system": {
      const path = findOnSystem(source);
      if (path === undefined) throw missing(name);
      return path;
    }
  }
}

export function isInstalled(name: ProgramName): boolean {
  const source = sourceOf(name);
  if (source.from === "system") return findOnSystem(source) !== undefined;
  return existsSync(join(folderFor(name), INSTALLED_MARK));
}

/** The name holds the versions, so a new pin is a new install. */
export function folderFor(name: ProgramName): string {
  const source = sourceOf(name);
  const versions = source.from === "system" ? [] : Object.values(source.packages);
  return join(ROOT, [name, ...versions].join("-"));
}

export function howToGet(name: ProgramName): string {
  const source = sourceOf(name);
  const install = `npm run install-programs -- ${name}`;
  switch (source.from) {
    case "npm":
      return `Run: ${install}`;
    case "conda-forge":
      return `It comes from conda-forge. With micromamba on PATH, run: ${install}`;
    case "system":
      return (
        `Install it (on Debian: apt-get install ${source.debianPackages.join(" ")}), ` +
        `or set ${source.variable} to its path.`
      );
  }
}

function findOnSystem(source: Source & { from: "system" }): string | undefined {
  const chosen = process.env[source.variable];
  return (chosen ? [chosen] : source.commands)
    .map((command) => which.sync(command, { nothrow: true }))
    .find((path) => path !== null);
}

function missing(name: ProgramName): Error {
  return new Error(`This needs ${name}, which is not installed. ${howToGet(name)}`);
}
