import { randomUUID } from "node:crypto";
import { extname, join } from "node:path";
import {
  type AgentFolder,
  openAgentFolder,
  type Received,
  type ReceivedPrompt,
} from "./agent-folder.ts";
import type { AcpStep, RestoreMethod, RestoreRefusal, Script } from "./script.ts";

/** A source file in the checkout; in the package, a bundle entry of the same name beside this one. */
const PROGRAM = join(import.meta.dirname, `scripted-agent-process${extname(import.meta.filename)}`);

/** Every change applies at once, also to agent processes that are already running. */
export interface ScriptedAgent {
  /** What a daemon runs to start one agent process. */
  command: string;
  args: string[];
  /** Prompts that contain `text` take these steps. Others are answered with "Done.". */
  on(text: string, ...steps: AcpStep[]): void;
  /** Lets every turn that holds at this gate go on, now and later. */
  release(gate: string): void;
  /** `undefined` lets restores succeed again. */
  refuseRestore(refusal: RestoreRefusal | undefined): void;
  restoreBy(...methods: RestoreMethod[]): void;
  /** While it is logged out it says so when asked, and opens no session. */
  setLoggedOut(isLoggedOut: boolean): void;
  /** Adds a session as if the agent's own terminal program had made it, and returns its id. */
  addSession(session: { cwd: string; prompts: string[]; updatedAt?: string }): string;
  /** All but the first `skipped`. */
  received(skipped?: number): Received[];
  prompts(): ReceivedPrompt[];
}

export function createScriptedAgent(path: string): ScriptedAgent {
  return { ...scriptIn(openAgentFolder(path)), command: process.execPath, args: [PROGRAM, path] };
}

export function scriptIn(folder: AgentFolder): Omit<ScriptedAgent, "command" | "args"> {
  const change = (fields: Partial<Script>) =>
    folder.writeScript({ ...folder.readScript(), ...fields });

  return {
    on: (when, ...steps) => change({ rules: [...folder.readScript().rules, { when, steps }] }),
    release: folder.release,
    refuseRestore: (restoreRefusal) => change({ restoreRefusal }),
    setLoggedOut: (isLoggedOut) => change({ isLoggedOut }),
    restoreBy: (...restoresBy) => change({ restoresBy }),
    addSession({ cwd, prompts, updatedAt = new Date().toISOString() }): string {
      const sessionId = randomUUID();
      folder.writeSession({ sessionId, cwd, prompts, updatedAt });
      return sessionId;
    },
    received: folder.received,
    prompts: () => folder.received().filter((received) => received.kind === "prompt"),
  };
}
