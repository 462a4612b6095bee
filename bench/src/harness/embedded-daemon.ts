import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Clock, Connection, Log } from "@homeward/base";
import {
  type Agent,
  createDaemon,
  createMachine,
  type Daemon,
  type ForgeAccounts,
  type LaunchRequest,
  localDirectories,
} from "@homeward/server";
import type { Place } from "./homeward.ts";
import { REPLY } from "./sessions.ts";

interface EmbedOptions extends Place {
  connection: Connection;
  clock: Clock;
  log: Log;
  /** Also the relay credential. */
  token: string;
  env: NodeJS.ProcessEnv;
  accounts?: ForgeAccounts | undefined;
  hear?(prompt: string): void;
}

export interface EmbeddedDaemon extends Daemon {
  /** Resolves when no agent runs and the forge has answered. */
  idle(): Promise<void>;
}

/**
 * The real daemon in this process, where its clock can be set. So that ten thousand turns take
 * seconds, its agents are no processes, and git is asked about the unchanging workspace only once.
 */
export async function embedDaemon(options: EmbedOptions): Promise<EmbeddedDaemon> {
  const { home, workspace, token, env, accounts, hear = () => {} } = options;
  const machine = createMachine({ env, accounts, worktreesFolder: join(home, "worktrees") });
  const { git, gh } = machine;
  const [branch, head] = [await git.branch(workspace), await git.head(workspace)];
  const atWork = new Set<object>();

  function watched<Forge extends Pick<typeof gh, "statuses">>(forge: Forge): Forge {
    const statuses: typeof gh.statuses = (...args) => {
      atWork.add(args);
      return forge.statuses(...args).finally(() => atWork.delete(args));
    };
    return { ...forge, statuses };
  }

  function launch(request: LaunchRequest): Agent {
    atWork.add(request);
    return { ...instantAgent(request, hear), close: async () => void atWork.delete(request) };
  }

  const daemon = createDaemon({
    ...options,
    relayCredential: token,
    newId: randomUUID,
    agents: { names: ["bench"], launch, endLeftover: async () => {} },
    directories: localDirectories,
    workspaces: [{ cwd: workspace, trusted: true }],
    machine: {
      ...machine,
      git: { ...git, branch: async () => branch, head: async () => head, switches: async () => [] },
      gh: watched(gh),
      otherForges: machine.otherForges.map((find) => async (...args) => {
        atWork.add(args);
        const forge = await find(...args).finally(() => atWork.delete(args));
        return forge && watched(forge);
      }),
    },
  });
  await daemon.start();

  async function idle(): Promise<void> {
    do await sleep(1);
    while (atWork.size > 0);
  }

  return { ...daemon, idle };
}

function instantAgent(
  { listener }: LaunchRequest,
  hear: (prompt: string) => void,
): Omit<Agent, "close"> {
  return {
    describe: async () => ({ canRestore: true, canList: false }),
    create: async () => randomUUID(),
    restore: async () => ({ outcome: "restored" }),
    async prompt(texts: readonly string[]): Promise<{ stopReason: string }> {
      hear(texts.join("\n"));
      const content = { type: "text", text: REPLY } as const;
      listener.update({ sessionUpdate: "agent_message_chunk", content });
      return { stopReason: "end_turn" };
    },
    cancel() {},
    list: async () => [],
  };
}
