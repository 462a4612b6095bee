import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 1;

/** The daemon broke the rule: the case failed. Any other error is the harness's own. */
export class Violation extends Error {}

/** The case cannot run here. The message names what is missing. */
export class Missing extends Error {}

/** The case is about something that the contract leaves optional, and the daemon does without it. */
export class NotOffered extends Missing {}

/** What the daemon owes has not come in time. */
export class TimedOut extends Violation {}

export function check(holds: unknown, complaint: string): asserts holds {
  if (!holds) throw new Violation(complaint);
}

export function checkEqual(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  check(got === wanted, `${what} should be ${wanted}, and is ${got}.`);
}

/** Waits until `look` finds something, and fails the case when it has not in time. */
export async function waitUntil<Found>(
  what: string,
  timeoutMs: number,
  look: () => Found | undefined | false | Promise<Found | undefined | false>,
): Promise<Found> {
  const startedMs = performance.now();
  for (;;) {
    const found = await look();
    if (found !== undefined && found !== false) return found;
    const waitedMs = performance.now() - startedMs;
    if (waitedMs > timeoutMs)
      throw new TimedOut(`Waited ${timeoutMs / 1000} s in vain until ${what}.`);
    // Backing off keeps a long wait from flooding the daemon and the report.
    await sleep(POLL_MS + waitedMs / 5);
  }
}
