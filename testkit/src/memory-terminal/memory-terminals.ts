import type { Clock } from "@homeward/base";
import {
  type Conversation,
  createTerminal,
  type MemoryTerminal,
  type TerminalSetUp,
} from "./terminal.ts";

export type { MemoryTerminal };

type Ask = (method: string, params: object) => Promise<unknown>;

/** The terminals of one user, and what a daemon can see of them on that user's machine. */
export interface MemoryTerminals<Report> {
  /** It fires no hook until it is told to. With the `pid` of another, it is a `/resume` there. */
  open(
    agent: TerminalSetUp["agent"],
    conversationId: string,
    cwd: string,
    pid?: number,
  ): MemoryTerminal;
  /** The one that has the conversation open. */
  holderOf(conversationId: string): MemoryTerminal | undefined;
  /** What is left in Codex's queue. Loading the conversation anywhere runs it. */
  queueOf(conversationId: string): string[];
  /** The texts that entered a conversation, and that the model did not answer. */
  unanswered(): string[];
  missedReports(): Promise<{ report: Report; crossOff(): void }[]>;
  files: {
    stamp(path: string): Promise<{ modifiedAt: number; sizeBytes: number }>;
    readLines(path: string, start?: number): AsyncIterable<string>;
  };
  programs: {
    run(invocation: { args: string[] }): Promise<{ outcome: "succeeded"; stdout: string }>;
    converse<Result>(invocation: unknown, talk: (ask: Ask) => Promise<Result>): Promise<Result>;
  };
  processStartedAt(pid: number): Promise<number | undefined>;
}

interface MemoryTerminalsOptions {
  clock: Clock;
  /** Reaches the daemon, with the hooks' token. */
  send(path: string, body: object, signal?: AbortSignal): Promise<Response>;
  entered(conversationId: string, text: string): void;
}

export function createMemoryTerminals<Report>({
  clock,
  send,
  entered,
}: MemoryTerminalsOptions): MemoryTerminals<Report> {
  const conversations = new Map<string, Conversation>();
  const terminals: { conversationId: string; terminal: MemoryTerminal }[] = [];
  const missed = new Set<object>();

  function conversationOf(id: string): Conversation {
    const known = conversations.get(id) ?? {
      id,
      transcript: { text: "", modifiedAt: 0 },
      queue: [],
      unanswered: [],
    };
    conversations.set(id, known);
    return known;
  }

  function transcriptAt(path: string): Conversation["transcript"] {
    return (
      conversations.get(path.replace("/chats/", ""))?.transcript ?? { text: "", modifiedAt: 0 }
    );
  }

  function holderOf(id: string): MemoryTerminal | undefined {
    return terminals.find(
      ({ conversationId, terminal }) => conversationId === id && terminal.isOpen(),
    )?.terminal;
  }

  async function post(path: string, body: object, signal?: AbortSignal): Promise<unknown> {
    const response = await send(path, body, signal).catch(() => undefined);
    return response?.ok ? response.json() : undefined;
  }

  async function report(body: object): Promise<void> {
    if ((await post("/terminals/report", body)) === undefined) missed.add(body);
  }

  async function ask(method: string, params: object): Promise<unknown> {
    const { threadId = "", queuedSubmissionId } = params as Record<string, string>;
    const { queue } = conversationOf(threadId);
    const index = queue.indexOf(queuedSubmissionId ?? "");
    if (method === "thread/queue/delete" && index !== -1) queue.splice(index, 1);
    return { data: queue.map((text) => ({ id: text, input: [{ text }] })) };
  }

  return {
    open(agent, conversationId, cwd, pid = terminals.length + 1) {
      const terminal = createTerminal({
        ...{ agent, cwd, clock, post, report },
        conversation: conversationOf(conversationId),
        pid,
        entered: (text) => entered(conversationId, text),
      });
      terminals.push({ conversationId, terminal });
      return terminal;
    },
    holderOf,
    unanswered: () => [...conversations.values()].flatMap(({ unanswered }) => unanswered),
    queueOf: (id) => conversationOf(id).queue,
    missedReports: async () =>
      [...missed].map((one) => ({
        report: one as Report,
        crossOff: () => void missed.delete(one),
      })),
    files: {
      async stamp(path) {
        const { text, modifiedAt } = transcriptAt(path);
        return { modifiedAt, sizeBytes: text.length };
      },
      async *readLines(path, start = 0) {
        yield* transcriptAt(path).text.slice(start).split("\n");
      },
    },
    programs: {
      async run({ args: [, thread = "", message = ""] }) {
        const id = thread.replace("--thread=", "");
        conversationOf(id).queue.push(message.replace("--message=", ""));
        holderOf(id)?.goOn();
        return { outcome: "succeeded", stdout: "" };
      },
      converse: (_, talk) => talk(ask),
    },
    processStartedAt: async (pid) => (terminals[pid - 1]?.terminal.isRunning() ? 0 : undefined),
  };
}
