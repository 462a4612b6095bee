import type { Stats } from "node:fs";
import { constants, cp, lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import { MAX_SETUP_ERROR_CHARACTERS, WORKTREE_SETUP_MS } from "../limits.ts";
import { NO_FIXED_REPOSITORY } from "./git-program.ts";
import { type Environment, programRunner } from "./run-program.ts";

/** What gives a worktree the things that git does not. */
export interface WorktreeSetup {
  /** A file or a folder. It overwrites nothing, and passes over an original that is not there. */
  copy(original: string, copy: string): Promise<void>;
  /** Whether a copied file differs from its original, and was written in the worktree at `top`. */
  wasEdited(original: string, copy: string, top: string): Promise<boolean>;
  /** With no shell. Rejects with the end of what the program said. */
  run(command: readonly string[], cwd: string, cancel?: AbortSignal): Promise<void>;
}

export function createWorktreeSetup(env: Environment, signal?: AbortSignal): WorktreeSetup {
  return {
    async copy(original, copy) {
      if ((await look(original)) === undefined) return;
      await cp(original, copy, {
        recursive: true,
        force: false,
        preserveTimestamps: true,
        verbatimSymlinks: true,
        mode: constants.COPYFILE_FICLONE,
      });
    },
    async wasEdited(original, copy, top) {
      const [before, after] = await Promise.all([look(original), look(copy)]);
      if (!after?.isFile()) return false;
      if (!before?.isFile()) return true;
      // A copy keeps its original's time, which is before git made the worktree.
      const madeMs = (await look(join(top, ".git")))?.mtimeMs ?? 0;
      return (
        after.mtimeMs > Math.min(before.mtimeMs, madeMs) &&
        !(await readFile(copy)).equals(await readFile(original))
      );
    },
    async run([program = "", ...args], cwd, cancel) {
      const run = programRunner(program, env, NO_FIXED_REPOSITORY, signal);
      const result = await run(args, { cwd, cancel, timeoutMs: WORKTREE_SETUP_MS });
      if (result.outcome === "succeeded") return;
      const said = result.message.slice(-MAX_SETUP_ERROR_CHARACTERS);
      throw new Error(`its worktree.setup, ${program}, failed: ${said}`);
    },
  };
}

function look(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(() => undefined);
}
