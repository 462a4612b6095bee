import { EventEmitter, on } from "node:events";
import { createInterface } from "node:readline";
import { type Schemas, streamEvents } from "@homeward/sdk";
import { lookForDaemon, type RunningDaemon } from "../home/find-daemon.ts";

export type Input =
  | { kind: "event"; event: Schemas["SessionEvent"] }
  | { kind: "line"; text: string }
  | { kind: "no-more-lines" }
  | { kind: "interrupt" };

const LEAVING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The session's events from its first, the keyboard and signals, as one sequence. */
export async function* readInputs(daemon: RunningDaemon, sessionId: string): AsyncGenerator<Input> {
  const merged = new EventEmitter();
  const inputs = on(merged, "input");
  const push = (input: Input): boolean => merged.emit("input", input);
  const interrupt = (): boolean => push({ kind: "interrupt" });
  const stopped = new AbortController();

  function giveUpIfGone(): void {
    if (lookForDaemon({ home: daemon.home.folder })?.baseUrl === daemon.baseUrl) return;
    throw new Error(
      `Homeward has stopped. The session is kept: start homeward serve, then run homeward attach ${sessionId}.`,
    );
  }

  async function pushEvents(): Promise<void> {
    const options = { lastEventId: 0, signal: stopped.signal, onDisconnect: giveUpIfGone };
    for await (const event of streamEvents(daemon, sessionId, options)) {
      push({ kind: "event", event });
    }
  }

  // The terminal edits the line itself, so the agent's output never fights with a redrawn prompt.
  const keyboard = createInterface({ input: process.stdin, terminal: false })
    .on("line", (text) => push({ kind: "line", text }))
    .on("close", () => push({ kind: "no-more-lines" }));
  for (const signal of LEAVING_SIGNALS) process.once(signal, interrupt);
  pushEvents().catch((error: unknown) => stopped.signal.aborted || merged.emit("error", error));

  try {
    for await (const [input] of inputs) yield input;
  } finally {
    stopped.abort();
    keyboard.close();
    for (const signal of LEAVING_SIGNALS) process.off(signal, interrupt);
  }
}
