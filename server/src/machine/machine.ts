import type { Gh } from "../gh/gh.ts";
import type { Git } from "../git/git.ts";
import type { Files } from "./files.ts";

/** Variables laid over a program's environment. `undefined` removes one. */
export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * The user's repositories and tools. A daemon that is given none, as in a simulation, has no
 * worktrees, binds nothing by itself and never waits for a checkout.
 */
export interface Machine {
  git: Git;
  gh: Gh;
  files: Files;
  /** The environment that agents inherit. */
  env: Environment;
  /** The folder under which sessions' worktrees are made. */
  worktreesFolder: string;
  /** When the process with this id began, or nothing if none is running. */
  processStartedAt(pid: number): Promise<number | undefined>;
}
