import type { StubPull } from "@homeward/testkit/github-stub";
import { storeSession } from "./sessions.ts";
import type { FollowedPull, Simulation } from "./simulation.ts";
import { openQuietPull } from "./watch.ts";

/** Half of the pull requests stay open for good. Each of the others is replaced after 25 days. */
const REPLACED_A_DAY = 20;
const COMMENTS_A_DAY = 40;
const FAILURES_A_DAY = 20;
/** A prime, so that every pull request gets its turn. */
const STRIDE = 37;

/** The same work every day, on the same number of pull requests. */
export interface Activity {
  /** Does what falls into the next part of a day. */
  advance(days: number): Promise<void>;
  /** Takes note of the prompts that agents received. */
  hear(prompts: string[]): void;
  /** Comments and failures that reached an agent never, or more than once. */
  countMisdelivered(): number;
}

export function createActivity(simulation: Simulation): Activity {
  const { github, api, workspace, followed } = simulation;
  const lasting = followed.slice(0, followed.length / 2);
  const passing = followed.slice(followed.length / 2);
  const merged: FollowedPull[] = [];
  const timesHeard = new Map<string, number>();
  let opened = followed.length;
  let day = 0;

  /** The newer half of those that pass, so that none is merged with its news still on the way. */
  function stir(act: (pull: StubPull, marker: string) => void): void {
    const active = [...lasting, ...passing.slice(passing.length / 2)];
    const { pull } = active[(timesHeard.size * STRIDE) % active.length] as FollowedPull;
    const marker = `item-${timesHeard.size}-`;
    timesHeard.set(marker, 0);
    act(pull, marker);
  }

  function comment(pull: StubPull, marker: string): void {
    pull.comment("reviewer", `Please explain this change (${marker}). `.repeat(8));
  }

  function pushAndFail(pull: StubPull, marker: string): void {
    pull.push();
    pull.failCheck(marker);
  }

  /** The user deletes a session a day after its pull request is merged. */
  async function replace(): Promise<void> {
    const oldest = passing.shift() as FollowedPull;
    oldest.pull.merge();
    merged.push(oldest);
    const pull = openQuietPull(github, opened++);
    passing.push({ pull, sessionId: await storeSession(api, workspace, pull) });
    const done = merged.length > REPLACED_A_DAY ? merged.shift() : undefined;
    if (done) await api.send("POST", "/sessions/delete", { sessionIds: [done.sessionId] });
  }

  async function advance(days: number): Promise<void> {
    const from = day;
    day += days;
    const due = (aDay: number): number => Math.round(day * aDay) - Math.round(from * aDay);
    for (let left = due(COMMENTS_A_DAY); left > 0; left -= 1) stir(comment);
    for (let left = due(FAILURES_A_DAY); left > 0; left -= 1) stir(pushAndFail);
    for (let left = due(REPLACED_A_DAY); left > 0; left -= 1) await replace();
  }

  function hear(prompts: string[]): void {
    for (const marker of prompts.flatMap((prompt) => [...new Set(prompt.match(/item-\d+-/g))])) {
      timesHeard.set(marker, (timesHeard.get(marker) ?? 0) + 1);
    }
  }

  const countMisdelivered = (): number => [...timesHeard.values()].filter((n) => n !== 1).length;
  return { advance, hear, countMisdelivered };
}
