import type { AgentStandIn } from "../driver/agent-stand-in.ts";
import type { Disk } from "./disk.ts";
import type { MemoryAgent } from "./memory-agent.ts";
import type { MemoryClone } from "./memory-clone.ts";
import type { Send } from "./network.ts";
import type { UserTerminals } from "./user-terminals.ts";

/** A daemon that a world can talk to, kill and start again, in this process or outside it. */
export interface DaemonHost {
  baseUrl: string;
  token: string;
  relayCredential: string;
  workspace: string;
  /** A second workspace. Its sessions are the ones that a broken catalog cannot list. */
  otherWorkspace: string;
  agent: Pick<MemoryAgent, "on"> &
    Partial<Pick<MemoryAgent, "running" | "conversationOf" | "failAll" | "refuseRestore">> &
    Partial<Pick<MemoryAgent, "turns" | "shellCalls" | "launches">> &
    Omit<AgentStandIn, "on">;
  /** Only a daemon in this process lets its commits be watched. */
  disk?: Disk;
  /** Likewise, only its sessions can be opened in a terminal. */
  terminals?: UserTerminals;
  /** And only its checkout and its gh can be played with. */
  clone?: MemoryClone;
  send: Send;
  isUp(): boolean;
  /** Resolves when its agents have done all that they can for now. */
  idle(): Promise<void>;
  /** As by SIGKILL. */
  kill(): Promise<void>;
  /** Does nothing if it is up. */
  start(): Promise<void>;
  /** Until it is healed, snapshots are partial. */
  breakCatalog(): Promise<void>;
  healCatalog(): Promise<void>;
}
