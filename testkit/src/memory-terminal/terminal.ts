import { type Clock, isoTime, SECOND_MS } from "@homeward/base";
import { TRANSCRIPT_FORMS } from "./transcripts.ts";

/** What an agent keeps of a conversation, beyond the life of any process. */
export interface Conversation {
  id: string;
  transcript: { text: string; modifiedAt: number };
  /** The texts that have entered, and had no answer. */
  unanswered: string[];
  /** Codex's durable queue. */
  queue: string[];
}

export interface TerminalSetUp {
  agent: "claude" | "codex";
  conversation: Conversation;
  cwd: string;
  pid: number;
  clock: Clock;
  /** Resolves with nothing if the daemon gave no answer. */
  post(path: string, body: object, signal?: AbortSignal): Promise<unknown>;
  /** Sends a report, or leaves it for the daemon. */
  report(report: object): Promise<void>;
  /** A text has entered the conversation, and the user did not type it. */
  entered(text: string): void;
}

/** An agent's own program with Homeward's hooks, played in memory. */
export interface MemoryTerminal {
  readonly agent: TerminalSetUp["agent"];
  readonly pid: number;
  isOpen(): boolean;
  /** Its process outlives a conversation that it has cleared. */
  isRunning(): boolean;
  /** `codex resume` fires no hook. */
  announce(): Promise<void>;
  /** From now on a turn lasts until it is ended. */
  slowDown(): void;
  type(text: string): Promise<void>;
  answer(text?: string): Promise<void>;
  /** Presses Esc. */
  interrupt(): Promise<void>;
  fail(message: string, status: number): Promise<void>;
  /** Reports a shell call that has ended well. Only the transcript shows its `workdir`. */
  run(script: string, output: string, workdir?: string): Promise<void>;
  /** Sums up the conversation, quoting what is unanswered. No report tells of it. */
  compact(): void;
  /** The next hook that is handed an offer is killed with it. */
  loseNextOffer(): void;
  /** As Claude Code does at its wake limit. */
  holdWakes(): void;
  /** Runs what is queued, if it can. */
  goOn(): Promise<void>;
  /** Ends its turn and every obstacle, and has the user send a message. */
  recover(): Promise<void>;
  quit(): Promise<void>;
  clear(): Promise<void>;
  kill(): void;
}

export function createTerminal(setUp: TerminalSetUp): MemoryTerminal {
  const { agent, conversation, cwd, pid, clock, post, entered } = setUp;
  const form = TRANSCRIPT_FORMS[agent];
  const queue = agent === "codex" ? conversation.queue : [];
  const is = { open: true, running: true, busy: false, slow: false, paused: false, unlucky: false };
  let waiter = new AbortController();

  function record(records: object[]): void {
    conversation.transcript.text += records.map((one) => `${JSON.stringify(one)}\n`).join("");
    conversation.transcript.modifiedAt = clock.now();
  }

  function report(event: string, call?: object): Promise<void> {
    const place = {
      conversationId: conversation.id,
      transcriptPath: `/chats/${conversation.id}`,
      cwd,
    };
    return setUp.report({ agent, pid, ...place, at: isoTime(clock.now()), event, call });
  }

  async function arm(): Promise<void> {
    if (agent !== "claude" || !is.open) return;
    waiter.abort();
    waiter = new AbortController();
    const { signal } = waiter;
    while (!signal.aborted) {
      const answer = await post(
        "/terminals/wait",
        { conversationId: conversation.id, pid },
        signal,
      );
      const { offer } = (answer ?? {}) as { offer?: { text: string } };
      if (answer === undefined) await new Promise<void>((wake) => clock.after(5 * SECOND_MS, wake));
      if (offer === undefined || signal.aborted) continue;
      waiter.abort();
      if (is.unlucky) is.unlucky = false;
      else {
        record(form.queued(offer.text));
        queue.push(offer.text);
        await goOn();
      }
    }
  }

  async function begin(text: string, event: "typed" | "working"): Promise<void> {
    is.busy = true;
    record(form.prompt(text));
    conversation.unanswered.push(text);
    if (event === "working") entered(text);
    arm();
    await report(event);
    if (!is.slow) await answer();
  }

  function answer(text = "Done."): Promise<void> {
    is.slow = false;
    if (is.busy && is.open) conversation.unanswered.pop();
    return end(form.answer(text));
  }

  async function end(records: object[], firesHook = true): Promise<void> {
    if (!is.busy || !is.open) return;
    is.busy = false;
    record(records);
    arm();
    if (firesHook) await report("stopped");
    await goOn();
  }

  async function goOn(): Promise<void> {
    const text = is.open && !is.busy && !is.paused ? queue.shift() : undefined;
    if (text !== undefined) await begin(text, "working");
  }

  function leave(): void {
    is.open = false;
    waiter.abort();
  }

  function kill(): void {
    is.running = false;
    leave();
  }

  return {
    agent,
    pid,
    isOpen: () => is.open,
    isRunning: () => is.running,
    async announce() {
      arm();
      await report("opened");
    },
    slowDown: () => void Object.assign(is, { slow: true }),
    loseNextOffer: () => void Object.assign(is, { unlucky: true }),
    holdWakes: () => void Object.assign(is, { paused: true }),
    async type(text) {
      is.paused = false;
      if (!is.busy) await begin(text, "typed");
    },
    answer,
    async recover() {
      Object.assign(is, { paused: false, unlucky: false });
      await answer();
      if (is.open && !is.busy) await begin("I am back.", "typed");
    },
    interrupt() {
      is.paused ||= agent === "codex" && is.busy;
      is.slow = false;
      return end(form.interrupted());
    },
    fail(message, status) {
      is.slow = false;
      return end(form.failure(message, status), agent !== "codex");
    },
    compact: () => record(form.compaction(`So far: ${conversation.unanswered.join("\n")}`)),
    run(script, output, workdir) {
      record(
        form.call(script, workdir).map((one) => ({ ...one, timestamp: isoTime(clock.now()) })),
      );
      const shell = { script, succeeded: true, reportsFailure: true, background: false };
      const startedAt = isoTime(clock.now());
      return report("working", { id: script, tool: "Bash", startedAt, ended: true, output, shell });
    },
    goOn,
    async quit() {
      kill();
      await report("closed");
    },
    async clear() {
      leave();
      await report("closed");
    },
    kill,
  };
}
