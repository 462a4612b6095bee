import type { MemoryTerminal } from "@homeward/testkit/memory-terminal";
import type { TerminalAct } from "../scenario/scenario.ts";
import type { SessionState } from "./run.ts";

type Opening = "open-claude" | "open-codex";

const ACTS: Record<
  Exclude<TerminalAct, Opening>,
  [told: string, act: (terminal: MemoryTerminal) => unknown]
> = {
  "slow-down": ["takes long over its next turn", (terminal) => terminal.slowDown()],
  type: ["is typed into", (terminal) => terminal.type("Go on.")],
  answer: ["finishes its turn", (terminal) => terminal.answer()],
  esc: ["is stopped with Esc", (terminal) => terminal.interrupt()],
  "model-error": ["meets an error of its model", (terminal) => terminal.fail("Bad request", 400)],
  "lose-offer": [
    "will lose a hook with the next offer in hand",
    (terminal) => terminal.loseNextOffer(),
  ],
  "wake-limit": [
    "holds wakes until it is typed into",
    (terminal) => terminal.agent === "claude" && terminal.holdWakes(),
  ],
  quit: ["is quit", (terminal) => terminal.quit()],
  clear: ["is cleared", (terminal) => terminal.clear()],
  kill: ["is killed", (terminal) => terminal.kill()],
};

/** Does what a user does to a session in its agent's own program, and says what that was. */
export async function playInTerminal(state: SessionState, act: TerminalAct): Promise<string> {
  if (act === "open-claude" || act === "open-codex") return open(state, act);
  if (!state.terminal?.isOpen()) return "has no terminal";
  const [told, perform] = ACTS[act];
  await perform(state.terminal);
  return `has a terminal, which ${told}`;
}

async function open(state: SessionState, act: Opening): Promise<string> {
  const { id, daemon } = state.session;
  const conversation = daemon.agent.conversationOf?.(id);
  const before = state.terminal;
  const agent = before?.agent ?? (act === "open-claude" ? "claude" : "codex");
  const isRefused = agent === "codex" && daemon.agent.running?.().includes(id);
  if (daemon.terminals === undefined || conversation === undefined || before?.isOpen() || isRefused)
    return "cannot be opened in a terminal now";
  state.terminal = daemon.terminals.open(agent, conversation, daemon.workspace);
  // `codex resume` fires no hook.
  if (agent === "claude" || before === undefined) await state.terminal.announce();
  else await state.terminal.goOn();
  return `is opened in ${agent}`;
}
