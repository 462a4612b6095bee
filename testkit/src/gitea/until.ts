import { setTimeout } from "node:timers/promises";

const RETRY_MS = 100;
const GIVE_UP_MS = 120_000;

/** Gitea does much of its work after it has answered. Asks until `read` gives something truthy. */
export async function until<Value>(
  awaited: string,
  read: () => Promise<Value | false | undefined>,
): Promise<Value> {
  const deadline = Date.now() + GIVE_UP_MS;
  for (;;) {
    const value = await read();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited in vain for ${awaited}.`);
    await setTimeout(RETRY_MS);
  }
}
