import type { Gh, GhPlace } from "../gh/gh.ts";
import type { Git } from "../git/git.ts";
import type { Session } from "../sessions/session.ts";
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
  /** The environment in which git and gh run. */
  env: Environment;
  /** That, with what the config adds for this agent. */
  agentEnv(name: string): Environment;
  /** The folder under which sessions' worktrees are made. */
  worktreesFolder: string;
  /** When the process with this id began, or nothing if none is running. */
  processStartedAt(pid: number): Promise<number | undefined>;
}

/** gh is asked about a session as that session's agent would ask. */
export function ghPlaceOf(machine: Machine, session: Pick<Session, "agent" | "cwd">): GhPlace {
  return { cwd: session.cwd, env: machine.agentEnv(session.agent) };
}
