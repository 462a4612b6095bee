import * as fc from "fast-check";
import type { Step, TerminalAct } from "./scenario.ts";

/** Few enough that the steps crowd onto one terminal. */
const SESSION = 0;

const inTerminal = (act: TerminalAct): Step => ({ do: "terminal", session: SESSION, act });
const poll: Step = { do: "poll" };
const comment: Step = {
  do: "comment",
  subject: 0,
  author: "reviewer",
  addressed: false,
  turn: "reply",
};
const killDaemon: Step = { do: "kill-daemon", daemon: 0, downForPolls: 1 };

const opening = fc.constantFrom(inTerminal("open-claude"), inTerminal("open-codex"));
const leaving = fc.constantFrom(...(["kill", "quit", "clear"] as const).map(inTerminal));
const ending = fc.constantFrom(
  ...(["answer", "esc", "model-error", "type"] as const).map(inTerminal),
);
const obstacle = fc.constantFrom<Step[]>(
  [],
  [inTerminal("slow-down")],
  [inTerminal("lose-offer")],
  [inTerminal("wake-limit")],
  [inTerminal("slow-down"), inTerminal("type")],
  [inTerminal("slow-down"), inTerminal("type"), inTerminal("esc")],
);

/** An event goes to a terminal, meets an obstacle, and then anything may happen to either side. */
export function terminalStory(other: fc.Arbitrary<Step>): fc.Arbitrary<Step[]> {
  const mishap = fc.oneof(leaving, opening, ending, fc.constantFrom<Step>(poll, killDaemon), other);
  const round = fc
    .tuple(opening, obstacle, fc.array(other, { maxLength: 1 }), fc.array(mishap, { maxLength: 5 }))
    .map(([open, before, fault, after]) => [open, ...before, comment, ...fault, poll, ...after]);
  const follow: Step[] = [{ do: "bind", session: SESSION, pull: 0 }, poll];
  return fc
    .array(round, { minLength: 1, maxLength: 3 })
    .map((rounds) => [...follow, ...rounds.flat()]);
}
