import { diskFiles } from "./files.ts";
import { createOtherForges, type ForgeAccounts } from "./forges/forges.ts";
import { createGh } from "./forges/github.ts";
import { createGit } from "./git-program.ts";
import type { Machine } from "./machine.ts";
import { createPrograms } from "./programs.ts";
import { writePromptFile } from "./prompt-files.ts";
import { type Environment, programRunner, withoutOwnVariables } from "./run-program.ts";
import { readShareableFile } from "./shareable-file.ts";
import { runShell } from "./shell.ts";
import { createWorktreeSetup } from "./worktree-setup.ts";

interface MachineOptions extends Pick<Machine, "env" | "worktreesFolder"> {
  agents?: Readonly<Record<string, { env?: Environment | undefined }>>;
  accounts?: ForgeAccounts;
  /** Ends each program and request that is still running. */
  signal?: AbortSignal;
}

export function createMachine(options: MachineOptions): Machine {
  const env = withoutOwnVariables(options.env);
  const ps = programRunner("ps", env, { LC_ALL: "C", TZ: "UTC" });

  async function processStartedAt(pid: number): Promise<number | undefined> {
    if (!isOursAndRunning(pid)) return undefined;
    const result = await ps(["-o", "lstart=", "-p", String(pid)]);
    const startedAt = result.outcome === "succeeded" && Date.parse(`${result.stdout.trim()} UTC`);
    // With no `ps` to say otherwise, it may have been running all along.
    return startedAt || (isOursAndRunning(pid) ? 0 : undefined);
  }

  const { accounts = {}, signal } = options;
  const git = createGit(env, signal);
  return {
    git,
    gh: createGh(env, signal),
    otherForges: createOtherForges(accounts, { git, env, signal }),
    gitHubHosts: accounts.gitHubHosts ?? [],
    files: diskFiles,
    writePromptFile,
    readShareable: (cwd, path) => readShareableFile(cwd, path, env),
    runShell: (call) => runShell(call, env),
    programs: createPrograms(signal),
    env,
    agentEnv: (name) => ({ ...env, ...options.agents?.[name]?.env }),
    worktreeSetup: createWorktreeSetup(env, signal),
    worktreesFolder: options.worktreesFolder,
    processStartedAt,
  };
}

/** Spares a `ps` for each of the many terminals that were closed long ago. */
function isOursAndRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
