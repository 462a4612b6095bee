import { createConnection } from "node:net";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Schemas } from "@homeward/sdk";
import { isRunning } from "../home/owner.ts";
import { readNote, writeNote } from "./hook-folder.ts";
import { post, START_GAP_MS, startDaemon } from "./reach-daemon.ts";
import { type Hook, notePath } from "./report.ts";

type Offer = Schemas["TerminalOffer"];

const LOOK_MS = 1000;
/** The daemon answers after 25 seconds at the latest. */
const ANSWER_TIMEOUT_MS = 60_000;
const LONGEST_START_GAP_MS = 600_000;

export function waiterPath(hook: Hook): string {
  return notePath(hook, `waiter-${hook.agentPid}`);
}

/**
 * The prompts for this conversation, until it is closed, a later waiter takes this one's place, or
 * one of `parents` ends. Meanwhile it is what starts a daemon that has died.
 */
export async function* offersFor(hook: Hook, parents: number[]): AsyncGenerator<Offer> {
  const path = waiterPath(hook);
  writeNote(path, process.pid);
  const isWanted = (): boolean => readNote(path) === process.pid && parents.every(isRunning);
  const retired = new AbortController();
  setInterval(() => isWanted() || retired.abort(), LOOK_MS).unref();
  const body = { conversationId: hook.event.conversationId, pid: hook.agentPid };
  let nextStart = { at: 0, gapMs: START_GAP_MS };

  while (isWanted()) {
    const signal = AbortSignal.any([retired.signal, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]);
    const result = await post<{ offer?: Offer }>(hook.home, "/terminals/wait", body, signal);
    if (result.outcome === "answered") {
      nextStart = { at: 0, gapMs: START_GAP_MS };
      const { offer } = result.answer;
      // After a sleep of the machine, the daemon may have given this offer up.
      if (offer && Date.now() < Date.parse(offer.expiresAt) && isWanted()) yield offer;
      continue;
    }
    await sleep(LOOK_MS);
    if (result.outcome !== "down" || Date.now() < nextStart.at || !isWanted()) continue;
    // A daemon that cannot start, as with a bad config file, is tried less and less often.
    nextStart = {
      at: Date.now() + nextStart.gapMs,
      gapMs: Math.min(nextStart.gapMs * 2, LONGEST_START_GAP_MS),
    };
    startDaemon(hook.home);
  }
}

export async function writeToSocket(address: string, lines: object[]): Promise<void> {
  const socket = createConnection(address).end(
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  await finished(socket.resume(), { readable: false });
}
