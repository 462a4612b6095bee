import { createGh } from "../gh/gh-program.ts";
import { createGit } from "../git/git-program.ts";
import { diskFiles } from "./files.ts";
import type { Machine } from "./machine.ts";
import { programRunner } from "./run-program.ts";

export function createMachine(options: Pick<Machine, "env" | "worktreesFolder">): Machine {
  // Git runs a repository's hooks, which must not see our secrets any more than an agent may.
  const env = Object.fromEntries(
    Object.entries(options.env).filter(([name]) => !name.startsWith("HOMEWARD_")),
  );
  const ps = programRunner("ps", { ...env, LC_ALL: "C", TZ: "UTC" });

  async function processStartedAt(pid: number): Promise<number | undefined> {
    const result = await ps(["-o", "lstart=", "-p", String(pid)]);
    return result.outcome === "succeeded" ? Date.parse(`${result.stdout.trim()} UTC`) : undefined;
  }

  return {
    git: createGit(env),
    gh: createGh(env),
    files: diskFiles,
    env,
    worktreesFolder: options.worktreesFolder,
    processStartedAt,
  };
}
