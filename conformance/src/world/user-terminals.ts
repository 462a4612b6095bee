import type { Clock } from "@homeward/base";
import type { MissedReports } from "@homeward/server";
import { createMemoryTerminals, type MemoryTerminals } from "@homeward/testkit/memory-terminal";
import type { MemoryAgent } from "./memory-agent.ts";
import type { Send } from "./network.ts";

type Report = Awaited<ReturnType<MissedReports>>[number]["report"];

/** What the daemon puts before a text that it hands to a terminal. */
const LABEL = /^\[Homeward delivery .*\n\n/;

/** Terminals that open the conversations of a daemon's own agent. */
export interface UserTerminals extends MemoryTerminals<Report> {
  /** The sessions whose agent was prompted over ACP while a terminal had their conversation. */
  heldTwice: string[];
}

interface SetUp {
  clock: Clock;
  agent: MemoryAgent;
  baseUrl: string;
  hookToken: string;
  send: Send;
}

export function createUserTerminals({
  clock,
  agent,
  baseUrl,
  hookToken,
  send,
}: SetUp): UserTerminals {
  const headers = { authorization: `Bearer ${hookToken}`, "content-type": "application/json" };
  const heldTwice: string[] = [];
  const entered = (id: string, text: string): void =>
    agent.hearElsewhere(id, text.replace(LABEL, ""));
  const terminals = createMemoryTerminals<Report>({
    clock,
    entered,
    send: (path, body, signal = undefined) =>
      send(
        new Request(baseUrl + path, {
          method: "POST",
          headers,
          body: JSON.stringify(body),
          signal: signal ?? null,
        }),
      ),
  });

  agent.watch({
    // Codex guards a thread that it has loaded, and runs its queue wherever it is loaded next.
    loading(id) {
      if (terminals.holderOf(id)?.agent === "codex") throw new Error("thread_active_writer");
      for (const text of terminals.queueOf(id).splice(0)) entered(id, text);
    },
    prompted(id, sessionId = "") {
      if (terminals.holderOf(id) !== undefined) heldTwice.push(sessionId);
    },
  });
  return { ...terminals, heldTwice };
}
