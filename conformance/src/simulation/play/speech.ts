import type { Step } from "@homeward/testkit/scripted-agent";
import type { Speech, Turn } from "../scenario/scenario.ts";
import type { Said } from "./journal.ts";
import type { Run } from "./run.ts";

/** More than GitHub takes in one comment. */
const LONG_REPLY_LINES = 700;

/** Every part of the agent's reply to some words starts with this and their tag. */
export const REPLY_PREFIX = "answering-";

export function newTag(run: Run): string {
  run.tags += 1;
  return `words${run.tags}x`;
}

export function textOf({ author, addressed }: Speech, tag: string): string {
  if (!addressed) return `Here are ${tag}.`;
  return `${author === "maintainer" ? "/agent" : "@maintainer"} here are ${tag}.`;
}

function stepFor(turn: Turn, tag: string): Step {
  const line = (index: number): string => `${REPLY_PREFIX}${tag} line ${index} `.padEnd(100, ".");
  switch (turn) {
    case "reply":
    case "ask":
      return { kind: "reply", text: `${REPLY_PREFIX}${tag}` };
    case "long-reply":
      return {
        kind: "reply",
        text: Array.from({ length: LONG_REPLY_LINES }, (_, index) => line(index)).join("\n"),
      };
    case "no-reply":
      return { kind: "reply", text: "<no-reply/>" };
    case "fail":
      return { kind: "fail", message: "The model is overloaded." };
    case "exit":
      return { kind: "exit", code: 1 };
  }
}

/** Records words that others can now see, and tells the agents how to take them. */
export function publish(
  run: Run,
  { author, addressed, turn }: Speech,
  words: Pick<Said, "tag" | "links" | "subject"> & Partial<Said>,
): void {
  const atMs = run.world.clock.now();
  run.journal.said.push({ author, addressed, turn, atMs, byAgent: "no", threads: [], ...words });
  const first: Step[] = turn === "ask" ? [{ kind: "shell", command: "make test", ask: true }] : [];
  for (const { agent } of run.world.daemons)
    agent.on(words.tag, ...first, stepFor(turn, words.tag));
}
