import { expect } from "vitest";
import { runScenario } from "../run-scenario.ts";
import { USUAL_SET_UP } from "../scenario/scenario.ts";

// Each story in this folder broke an invariant once, and stands as the simulation shrank it.

export const poll = { do: "poll" };
export const words = { author: "reviewer", addressed: false, turn: "reply" };
export const comment = { do: "comment", subject: 0, ...words };
export const bind = (session, pull = 0) => ({ do: "bind", session, pull });
export const check = (change, pull = 0) => ({ do: "check", pull, change });
export const terminal = (act, session = 0) => ({ do: "terminal", session, act });
export const trap = (route, effect, skip = 0) => ({ do: "trap", route, effect, skip, times: 1 });
export const atCommit = (side, skip, fate, again = false) => ({
  do: "trap-commit",
  side,
  skip,
  fate,
  again,
});

/** Fails if the story breaks any invariant, and otherwise returns its timeline. */
export async function play(setUp, steps) {
  const { violations, timeline } = await runScenario({
    setUp: { ...USUAL_SET_UP, ...setUp },
    steps,
  });
  const story = timeline().join("\n");
  expect(violations, story).toEqual([]);
  return story;
}
