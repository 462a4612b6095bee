import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import type { CaseContext } from "../harness/case.ts";
import { NoAnswer } from "../harness/client.ts";
import { startAgain } from "../steps/daemon.ts";
import { settle } from "../steps/session.ts";
import { openUsedSession } from "../steps/turns.ts";
import { audit } from "./audit.ts";
import { clearUp, type Sender, sendUntilKilled } from "./sender.ts";

const SESSIONS = 2;
const SENDERS_PER_SESSION = 3;
const KEPT_ENTRIES = 100;

/** Kills are counted in admissions, not in time, so that they hit work on a slow machine too. */
const moments = fc.noBias(
  fc.oneof(
    {
      weight: 9,
      arbitrary: fc.record({
        admissions: fc.integer({ min: 1, max: 30 }),
        delayMs: fc.integer({ min: 0, max: 5 }),
      }),
    },
    // Late in the start-up, where a daemon recovers, as a share of the time that the last one took.
    fc.record({ startUpPercent: fc.integer({ min: 70, max: 110 }) }),
  ),
);

export async function killUnderLoad(context: CaseContext): Promise<void> {
  const daemon = context.daemon();
  const senders = await openSenders(context);
  let startUpMs = 0;
  let startUpKills = 0;

  for (const moment of await fc.sample(moments, { seed: context.seed, numRuns: context.kills })) {
    if ("startUpPercent" in moment && startUpMs > 0) {
      daemon.launch();
      await sleep((startUpMs * moment.startUpPercent) / 100);
      await daemon.kill();
      startUpKills++;
      continue;
    }
    const startedMs = performance.now();
    await startAgain(context);
    startUpMs = performance.now() - startedMs;
    await loadAndKill(context, senders, { admissions: 1, delayMs: 0, ...moment });
    const entries = context.transcript.entries();
    entries.splice(0, entries.length - KEPT_ENTRIES);
  }

  await startAgain(context);
  for (const sender of senders) await clearUp(context, sender);
  const { admitted, voided, sentAgain, failed } = await audit(context, senders);
  context.notes.push(
    `${context.kills} kills, ${startUpKills} of them during start-up. ${admitted} prompts admitted: ` +
      `${sentAgain} sent again under a notice, ${failed} failed visibly. ${voided} keys voided.`,
  );
}

async function openSenders(context: CaseContext): Promise<Sender[]> {
  const senders: Sender[] = [];
  while (senders.length < SESSIONS * SENDERS_PER_SESSION) {
    const session = await openUsedSession(context);
    // Clients die with the daemon, so there is no use in releasing them all at the end.
    context.afterwards(() => session.clients.splice(0));
    await settle(context, session, randomUUID());
    senders.push(
      ...Array.from({ length: SENDERS_PER_SESSION }, () => ({ session, sent: [], cutOff: 0 })),
    );
  }
  return senders;
}

async function loadAndKill(
  context: CaseContext,
  senders: Sender[],
  { admissions, delayMs }: { admissions: number; delayMs: number },
): Promise<void> {
  const due = Promise.withResolvers<"due">();
  let admitted = 0;
  const onAdmission = () => ++admitted === admissions && due.resolve("due");
  const sending = senders.map((sender) => sendUntilKilled(context, sender, onAdmission));
  try {
    const first = await Promise.race([due.promise, ...sending]);
    if (first !== "due") throw new NoAnswer("The daemon stopped answering before it was killed.");
    await sleep(delayMs);
  } finally {
    await context.daemon().kill();
    await Promise.all(sending);
  }
}
