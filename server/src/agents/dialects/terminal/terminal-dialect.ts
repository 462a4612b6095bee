import type { Files } from "../../../machine/files.ts";
import type { Programs } from "../../../machine/programs.ts";
import type { Environment } from "../../../machine/run-program.ts";
import type { AgentError, ShellCall } from "../dialect.ts";

/** Set for every agent that we start, so that the hooks which fire inside it stand down. */
export const HOSTED_VARIABLE = "HOMEWARD_HOSTED";

/** Every text that is handed to a terminal starts with this, and then the offer's id. */
export const DELIVERY_MARK = "[Homeward delivery ";

/** How to hook one agent's own program, wake it, and read what came of that. */
export interface TerminalDialect {
  /** Its command, and its preset. */
  name: string;
  title: string;
  /** The oldest that was seen to wake. An older one is hooked only to bind and to report its close. */
  oldestVersion: string;
  extension: Extension;
  /** The arguments that reopen a conversation, whose id follows them. */
  reopen: string[];
  /** What `setup` tells the user about it. */
  notes: string[];
  /** Why hooks that are in place will not run, for `doctor`. A file that is missing reads as empty. */
  obstacle?(
    hookFile: string,
    read: (path: string) => string,
  ): { detail: string; remedy: string } | undefined;
  /** A process has one conversation open, so a new one shows that the last was left. */
  oneAtATime?: true;
  /** Nothing for an event that is of no use, or from a run that we must keep out of. */
  readHook(input: Readonly<Record<string, unknown>>, env: Environment): HookEvent | undefined;
  /** Nothing for an agent that cannot be woken in place. */
  wake: Wake | undefined;
  /** The conversation from a byte of its transcript on. One that is not kept in a text file comes whole. */
  readTranscript(files: Files, place: TranscriptPlace): AsyncIterable<Entry>;
  /** For an agent whose hooks leave it out: the directory that the model gave for a shell call. */
  findWorkdir?(
    files: Files,
    transcriptPath: string,
    call: { script: string; endedAt: number },
  ): Promise<string | undefined>;
  /** It restores a conversation in another worktree of its repository, and then works there. */
  movesToWorktree: boolean;
}

/** `report` tells of any event. `call` does so only for a tool call of interest. `wait` takes an offer. */
export type HookMode = "report" | "call" | "wait";

type Extension =
  | {
      kind: "settings";
      path(env: Environment): string;
      /** What goes under `hooks` in that file, by event. */
      hooks(command: (mode: HookMode) => string, isRecent: boolean): Record<string, HookGroup[]>;
    }
  | { kind: "plugin"; path(env: Environment): string; source(launcher: string): string };

export interface HookGroup {
  matcher?: string;
  hooks: ({ type: "command"; command: string } & Record<string, unknown>)[];
}

export interface HookEvent {
  conversationId: string;
  cwd: string;
  transcriptPath: string | undefined;
  event: "opened" | "typed" | "working" | "stopped" | "closed";
  call?: HookCall | undefined;
}

export interface HookCall {
  /** Not every agent gives one. */
  id: string | undefined;
  tool: string;
  ended: boolean;
  input: unknown;
  output: string;
  shell: Omit<ShellCall, "output"> | undefined;
}

type Wake =
  /** The agent keeps a hook running, and takes what that hook prints as it ends. */
  | { by: "exit"; gapMs: number; quote(text: string): string }
  /** A hook leaves a process behind, which writes to the agent's socket. */
  | {
      by: "socket";
      address(env: Environment): string | undefined;
      lines(
        offer: { id: string; text: string },
        conversationId: string,
        env: Environment,
      ): object[];
    }
  /** The daemon writes to a queue that outlives the terminal. */
  | {
      by: "queue";
      queue(programs: Programs, env: Environment, conversationId: string): AgentQueue;
      heldElsewhere: RegExp;
    };

export interface AgentQueue {
  /** Resolves with why it was refused, if it surely was. Rejects if that is not known. */
  add(text: string): Promise<string | undefined>;
  takeBack(mark: string): Promise<void>;
}

interface TranscriptPlace {
  conversationId: string;
  path: string;
  fromByte: number;
}

/** One thing that an agent's transcript shows. */
export type Entry =
  /** `queued` is in the program's memory. `prompt` is in the conversation. */
  | { kind: "queued" | "said"; text: string }
  /** `joinsTurn` is set where the record shows that it began no turn of its own. */
  | { kind: "prompt"; text: string; joinsTurn?: true }
  | { kind: "called" | "ended" | "interrupted" }
  | { kind: "failed"; error: Omit<AgentError, "text">; message: string; mayRetry?: true };
