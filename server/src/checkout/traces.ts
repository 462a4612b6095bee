import type { Core } from "../core.ts";
import type { FileStamp } from "../machine/files.ts";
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
  currentBranch: string | undefined;
  /** Only Qwen Code's files are known to us. Other agents have to be asked. */
  transcript: (FileStamp & { path: string }) | undefined;
  terminalPid: number | undefined;
}

interface Directory {
  isMissing: boolean;
  chatsFolder: string;
  withTranscript: ReadonlySet<string>;
  /** Asked at most once, and only if some session here has a branch to compare. */
  branch?: Promise<string | undefined>;
}

/** One look at the machine. The sessions of a directory share what it finds there. */
export function lookAround(core: Core, machine: Machine): (session: Session) => Promise<Traces> {
  const { files, git } = machine;
  const directories = new Map<string, Promise<Directory>>();

  async function readDirectory({ cwd, workspaceCwd, agent }: Session): Promise<Directory> {
    const configured = cwd === workspaceCwd ? core.workspaces.find(cwd)?.sidecars : undefined;
    const chatsFolder = configured ?? qwenChatsFolder(cwd, machine.agentEnv(agent));
    const [stamp, names = []] = await Promise.all([
      files.stamp(cwd).catch(() => undefined),
      files.list(chatsFolder).catch(() => undefined),
    ]);
    const withTranscript = new Set(sessionIdsWith("transcript", names));
    return { isMissing: stamp === undefined, chatsFolder, withTranscript };
  }

  return async (session) => {
    const key = `${session.agent}\0${session.cwd}`;
    const reading = directories.get(key) ?? readDirectory(session);
    directories.set(key, reading);
    const directory = await reading;
    if (session.branch ?? session.head) directory.branch ??= git.branch(session.cwd);

    const { chatsFolder, withTranscript } = directory;
    const id = session.agentSessionId;
    const path = withTranscript.has(id) ? chatPath(chatsFolder, id, "transcript") : undefined;
    const stamp = path && (await files.stamp(path).catch(() => undefined));
    return {
      isDirectoryMissing: directory.isMissing,
      currentBranch: await directory.branch,
      transcript: path && stamp ? { ...stamp, path } : undefined,
      terminalPid: path ? await findTerminalPid(machine, chatsFolder, id) : undefined,
    };
  };
}

/** When the agent says that the conversation last changed. An agent that cannot list says nothing. */
export async function askLastWrite(
  agent: Agent,
  agentSessionId: string,
): Promise<number | undefined> {
  if (!(await agent.describe()).canList) return undefined;
  const listed = (await agent.list()).find(({ sessionId }) => sessionId === agentSessionId);
  return Date.parse(listed?.updatedAt ?? "") || undefined;
}
