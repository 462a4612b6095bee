import type { MemoryTerminal } from "@homeward/testkit/memory-terminal";
import type { TerminalAct } from "../scenario/scenario.ts";
import type { Role } from "./stage.ts";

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
export async function playInTerminal(role: Role, act: TerminalAct): Promise<string> {
  if (act === "open-claude" || act === "open-codex") return open(role, act);
  if (!role.terminal?.isOpen()) return "has no terminal";
  const [told, perform] = ACTS[act];
  await perform(role.terminal);
  return `has a terminal, which ${told}`;
}

async function open(role: Role, act: Opening): Promise<string> {
  const { id, daemon } = role.session;
  const conversation = daemon.agent.conversationOf?.(id);
  const before = role.terminal;
  const agent = before?.agent ?? (act === "open-claude" ? "claude" : "codex");
  const isRefused = agent === "codex" && daemon.agent.running?.().includes(id);
  if (daemon.terminals === undefined || conversation === undefined || before?.isOpen() || isRefused)
    return "cannot be opened in a terminal now";
  role.terminal = daemon.terminals.open(agent, conversation, daemon.workspace);
  // `codex resume` fires no hook.
  if (agent === "claude" || before === undefined) await role.terminal.announce();
  else await role.terminal.goOn();
  return `is opened in ${agent}`;
}
