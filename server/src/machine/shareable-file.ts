import { constants, open, realpath } from "node:fs/promises";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { MAX_ATTACHMENT_BYTES } from "../limits.ts";
import { NO_FIXED_REPOSITORY } from "./git-program.ts";
import type { NamedBytes } from "./prompt-files.ts";
import { type Environment, programRunner } from "./run-program.ts";

/** A file that is missing reads the same as one outside, so that a chat cannot probe the disk. */
const NOT_INSIDE = "It is not a file inside the session's directory.";

/** Reads a file that may be sent to a chat. It throws with the reason if this one may not. */
export async function readShareableFile(
  cwd: string,
  path: string,
  env: Environment,
): Promise<NamedBytes> {
  const top = await realpath(cwd);
  const real = await realpath(resolve(top, path)).catch(() => dirname(top));
  const steps = relative(top, real).split(sep);
  if (steps[0] === ".." || steps[0] === "") throw new Error(NOT_INSIDE);
  if (steps.some((step) => step.startsWith("."))) {
    throw new Error("It is a dotfile, or lies in a folder whose name begins with a dot.");
  }
  // The file's own folder may belong to a submodule, with rules of its own.
  for (const folder of new Set([top, dirname(real)])) {
    if (await isIgnored(folder, relative(folder, real), env)) throw new Error("Git ignores it.");
  }

  // Opening a named pipe would otherwise wait for a writer.
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new Error(NOT_INSIDE);
    if (stats.size > MAX_ATTACHMENT_BYTES) {
      throw new Error(`It is over the limit of ${MAX_ATTACHMENT_BYTES / 1024 / 1024} MiB.`);
    }
    return { name: basename(real), bytes: await file.readFile() };
  } finally {
    await file.close();
  }
}

async function isIgnored(cwd: string, path: string, env: Environment): Promise<boolean> {
  const git = programRunner("git", env, { ...NO_FIXED_REPOSITORY, LC_ALL: "C" });
  const result = await git(["check-ignore", "--no-index", "--quiet", "--", `./${path}`], { cwd });
  if (result.outcome === "succeeded") return true;
  if (/^git exited with 1\.$|^fatal: not a git repository \(or any/.test(result.message))
    return false;
  throw new Error(`Git cannot say whether it is ignored: ${result.message}`);
}
