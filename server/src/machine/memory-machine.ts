import { ForgeError } from "./forges/forge.ts";
import type { Machine } from "./machine.ts";

/**
 * A machine that touches no disk and starts no program. Every directory exists, holds no file and
 * is in no repository, and gh is not installed. A simulation lays its own parts over it.
 */
export function createMemoryMachine(): Machine {
  const nothing = async (): Promise<undefined> => undefined;
  const noRepository = (cwd: string): Promise<never> =>
    Promise.reject(new Error(`${cwd} is not a git repository.`));
  const noGh = (): Promise<never> => Promise.reject(new ForgeError("gh is not installed.", true));
  const notInstalled = ({ command }: { command: string }): Promise<never> =>
    Promise.reject(new Error(`${command} is not installed.`));
  return {
    git: {
      branch: nothing,
      head: nothing,
      pushed: nothing,
      topFolder: nothing,
      pushRemote: nothing,
      switches: async () => [],
      remotes: async () => [],
      ghDefault: async () => undefined,
      hasBranch: async () => false,
      push: noRepository,
      fetchPr: noRepository,
      commitOf: nothing,
      fetchBranch: noRepository,
      makeWorktreesFolder: async (top) => `${top}/worktrees`,
      worktrees: noRepository,
      addWorktree: noRepository,
      checkOutInWorktree: noRepository,
      repairWorktree: noRepository,
      hasChanges: noRepository,
      changedPaths: noRepository,
      noteSetUp: noRepository,
      hasOnlySetUpChanges: noRepository,
      hasOwnCommits: noRepository,
      removeWorktree: noRepository,
      deleteBranch: noRepository,
    },
    gh: {
      name: "gh",
      kind: "github",
      prPath: "pull",
      currentPr: noGh,
      openPrsFrom: noGh,
      repository: noGh,
      statusesAtOnce: 50,
      statuses: noGh,
      createPr: noGh,
    },
    otherForges: [],
    gitHubHosts: [],
    files: {
      list: nothing,
      stamp: async () => ({ modifiedAt: 0, sizeBytes: 0 }),
      readText: nothing,
      async *readLines() {},
      query: async () => [],
    },
    readShareable: () => Promise.reject(new Error("There is no disk.")),
    runShell: () => Promise.reject(new Error("There is no shell.")),
    writePromptFile: () => Promise.reject(new Error("There is no disk.")),
    programs: { run: notInstalled, converse: notInstalled },
    env: {},
    agentEnv: () => ({}),
    worktreeSetup: {
      copy: nothing,
      wasEdited: async () => false,
      run: ([command = ""]) => notInstalled({ command }),
    },
    worktreesFolder: "/worktrees",
    processStartedAt: nothing,
  };
}
