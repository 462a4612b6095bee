import type { Files } from "./files.ts";
import type { Place } from "./forges/forge.ts";
import type { Forges } from "./forges/forges.ts";
import type { Git } from "./git.ts";
import type { Programs } from "./programs.ts";
import type { NamedBytes } from "./prompt-files.ts";
import type { Environment } from "./run-program.ts";
import type { ShellRequest, ShellResult } from "./shell.ts";
import type { WorktreeSetup } from "./worktree-setup.ts";

/** The user's repositories and tools. */
export interface Machine extends Forges {
  git: Git;
  files: Files;
  /** Puts text or a file where an agent in `cwd` may read it and git does not see it. Answers with the path. */
  writePromptFile(cwd: string, content: string | NamedBytes, now: number): Promise<string>;
  /** Reads a file that may be sent to a chat, or throws with the reason why it may not. */
  readShareable(cwd: string, path: string): Promise<NamedBytes>;
  runShell(call: ShellRequest): Promise<ShellResult>;
  programs: Programs;
  /** The environment in which git, gh and tea run. */
  env: Environment;
  /** That, with what the config adds for this agent. */
  agentEnv(name: string): Environment;
  worktreeSetup: WorktreeSetup;
  /** Where release 0.1.0 made worktrees. They move with the home folder. */
  worktreesFolder: string;
  /** When the process with this id began, or nothing if none is running. */
  processStartedAt(pid: number): Promise<number | undefined>;
}

/** A forge is asked about a session as that session's agent would ask. */
export function placeOf(machine: Machine, session: { agent: string; cwd: string }): Place {
  return { cwd: session.cwd, env: machine.agentEnv(session.agent) };
}
