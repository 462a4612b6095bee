import { OUTSIDER_COMMENT, SIGNS, TASK } from "./script.ts";

export interface Tally {
  ok: boolean;
  /** How many prompts told the agent of each event. */
  received: Record<string, number>;
  counts: {
    events: number;
    deliveredOnce: number;
    duplicated: number;
    lost: number;
    /** Prompts that the story does not account for, or that quote the refused sender. */
    unwanted: number;
    postedToGitHub: number;
  };
}

/** Judges by what reached the agent and GitHub, never by what Homeward says that it did. */
export function tally(prompts: string[], posted: string[]): Tally {
  const received = Object.fromEntries(
    Object.entries(SIGNS).map(([event, sign]) => [
      event,
      prompts.filter((prompt) => prompt.includes(sign)).length,
    ]),
  );
  const times = Object.values(received);
  const counts = {
    events: times.length,
    deliveredOnce: times.filter((count) => count === 1).length,
    duplicated: times.filter((count) => count > 1).length,
    lost: times.filter((count) => count === 0).length,
    unwanted: prompts.filter(isUnwanted).length,
    postedToGitHub: posted.length,
  };
  const ok = counts.deliveredOnce === counts.events && counts.unwanted + posted.length === 0;
  return { ok, received, counts };
}

function isUnwanted(prompt: string): boolean {
  const isExpected = [TASK, ...Object.values(SIGNS)].some((sign) => prompt.includes(sign));
  return !isExpected || prompt.includes(OUTSIDER_COMMENT);
}
