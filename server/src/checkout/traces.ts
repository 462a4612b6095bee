import type { Core } from "../core.ts";
import type { BranchSwitch } from "../git/git.ts";
import type { Machine } from "../machine/machine.ts";
import type { Agent } from "../ports.ts";
import type { Session } from "../sessions/session.ts";
import {
  chatPath,
  findTerminalPid,
  qwenChatsFolder,
  sessionIdsWith,
} from "../sidecars/chats-folder.ts";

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

interface Directory extends Omit<Traces, "lastWriteAt" | "terminalPid"> {
  chatsFolder: string;
  withTranscript: ReadonlySet<string>;
}

/** One look at the machine. The sessions of a directory share what it finds there. */
export function lookAround(core: Core, machine: Machine): (session: Session) => Promise<Traces> {
  const directories = new Map<string, Promise<Directory>>();
  return async (session) => {
    const key = `${session.agent}\0${session.cwd}`;
    const reading = directories.get(key) ?? readDirectory(core, machine, session);
    directories.set(key, reading);
    const directory = await reading;
    const id = session.agentSessionId;
    if (!directory.withTranscript.has(id)) {
      return { ...directory, lastWriteAt: undefined, terminalPid: undefined };
    }
    const [stamp, terminalPid] = await Promise.all([
      machine.files.stamp(chatPath(directory.chatsFolder, id, "transcript")).catch(() => undefined),
      findTerminalPid(machine, directory.chatsFolder, id),
    ]);
    return { ...directory, lastWriteAt: stamp?.modifiedAt, terminalPid };
  };
}

async function readDirectory(core: Core, machine: Machine, session: Session): Promise<Directory> {
  const { files, git } = machine;
  const { cwd, agent } = session;
  const chatsFolder =
    core.workspaces.find(cwd)?.sidecars ?? qwenChatsFolder(cwd, machine.agentEnv(agent));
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
  return {
    isDirectoryMissing: stamp === undefined,
    currentBranch,
    branchAt,
    chatsFolder,
    withTranscript,
  };
}

/** When the agent says that the conversation last changed. One that cannot list says nothing. */
export async function askLastWrite(agent: Agent, session: Session): Promise<number | undefined> {
  if (session.history === "none" || !(await agent.describe()).canList) return undefined;
  const listed = (await agent.list()).find(({ sessionId }) => sessionId === session.agentSessionId);
  return Date.parse(listed?.updatedAt ?? "") || undefined;
}
