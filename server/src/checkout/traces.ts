import type { Agent } from "../agents/agent.ts";
import {
  chatPath,
  findTerminalPid,
  qwenChatsFolder,
  sessionIdsWith,
} from "../agents/qwen-files.ts";
import type { BranchSwitch } from "../machine/git.ts";
import type { Machine } from "../machine/machine.ts";
import type { Session } from "../store/session.ts";
import type { Workspaces } from "./workspaces.ts";

/** What can be seen of a session and its directory without starting its agent. */
export interface Traces {
  isDirectoryMissing: boolean;
  currentBranch(): Promise<string | undefined>;
  /** Qwen Code's transcript names a branch too, but only the one on which each turn began. */
  branchAt(time: number): Promise<string | undefined>;
  /** Only Qwen Code's files are known to us. Other agents have to be asked. */
  lastWriteAt: number | undefined;
  terminalPid: number | undefined;
}

/** One look at a directory, which all of one agent's sessions there can share. */
interface Directory {
  currentBranch: Traces["currentBranch"];
  hasTranscript(session: Session): boolean;
  tracesOf(session: Session): Promise<Traces>;
}

export async function inspectDirectory(
  workspaces: Workspaces,
  machine: Machine,
  { cwd, agent }: Pick<Session, "cwd" | "agent">,
): Promise<Directory> {
  const { files, git } = machine;
  const chatsFolder =
    workspaces.find(cwd)?.sidecars ?? qwenChatsFolder(cwd, machine.agentEnv(agent));
  const [stamp, names = []] = await Promise.all([
    files.stamp(cwd).catch(() => undefined),
    files.list(chatsFolder).catch(() => undefined),
  ]);
  let branch: Promise<string | undefined> | undefined;
  let switches: Promise<BranchSwitch[]> | undefined;

  function currentBranch(): Promise<string | undefined> {
    branch ??= git.branch(cwd);
    return branch;
  }

  async function branchAt(time: number): Promise<string | undefined> {
    switches ??= git.switches(cwd);
    const next = (await switches).findLast(({ at }) => at > time);
    return next === undefined ? currentBranch() : next.from;
  }

  const withTranscript = new Set(sessionIdsWith("transcript", names));
  const hasTranscript = (session: Session): boolean => withTranscript.has(session.agentSessionId);
  const shared = { isDirectoryMissing: stamp === undefined, currentBranch, branchAt };

  async function tracesOf(session: Session): Promise<Traces> {
    if (!hasTranscript(session))
      return { ...shared, lastWriteAt: undefined, terminalPid: undefined };
    const id = session.agentSessionId;
    const [transcript, terminalPid] = await Promise.all([
      files.stamp(chatPath(chatsFolder, id, "transcript")).catch(() => undefined),
      findTerminalPid(machine, chatsFolder, id),
    ]);
    return { ...shared, lastWriteAt: transcript?.modifiedAt, terminalPid };
  }

  return { currentBranch, hasTranscript, tracesOf };
}

/** When the agent says that the conversation last changed. One that cannot list says nothing. */
export async function askLastWrite(agent: Agent, session: Session): Promise<number | undefined> {
  if (session.history === "none" || !(await agent.describe()).canList) return undefined;
  const listed = (await agent.list()).find(({ sessionId }) => sessionId === session.agentSessionId);
  return Date.parse(listed?.updatedAt ?? "") || undefined;
}
