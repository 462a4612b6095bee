import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@homeward/base";

const LOOK_EVERY_MS = 200;

/** For waits that are no part of a timing. */
export async function until(
  what: string,
  holds: () => boolean | Promise<boolean>,
  minutes: number = 2,
): Promise<void> {
  const deadlineMs = performance.now() + minutes * MINUTE_MS;
  while (!(await holds())) {
    if (performance.now() > deadlineMs)
      throw new Error(`Waited ${minutes} minutes in vain for ${what}.`);
    await sleep(LOOK_EVERY_MS);
  }
}
