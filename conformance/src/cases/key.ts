import { KEYED } from "../steps/keys.ts";
import { openSession } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import {
  admitWhenRoom,
  checkDeliveries,
  drain,
  fillQueue,
  holdTurn,
  openUsedSession,
  runTurn,
} from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const CONCURRENT_DUPLICATES = 16;
const KEY_WINDOW = 128;
const LONGEST_KEY = 200;

export const keyCases: Case[] = [
  {
    id: "key.repeated",
    profile: "core",
    rule: "A repeated key gets its first promptId, whatever the text.",
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const first = await session.admit(trial.newText(), KEYED);
      checkEqual(await session.admit(trial.newText(), KEYED), first, "The repeat's promptId");
    },
  },
  {
    id: "key.concurrent",
    profile: "core",
    rule: "Concurrent requests with one key get one promptId, and the agent gets the prompt once.",
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const text = trial.newText();
      const duplicates = Array.from({ length: CONCURRENT_DUPLICATES }, () =>
        session.prompt(text, KEYED),
      );
      const promptIds = (await Promise.all(duplicates)).map((answer) => accepted(answer).promptId);
      checkEqual(new Set(promptIds).size, 1, "The number of distinct promptIds");
      await drain(trial, session);
      checkDeliveries(trial, text, 1, "the prompt");
    },
  },
  {
    id: "key.when-full",
    profile: "core",
    rule: "A repeated key gets its first admission even when the queue is full.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session, KEYED);
      await fillQueue(trial, session);
      checkEqual(await session.admit(held.text, KEYED), held.promptId, "The repeat's promptId");
    },
  },
  {
    id: "key.not-spent-by-refusal",
    profile: "core",
    rule: "A refused request does not use up its key.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session);
      await fillQueue(trial, session);
      answered(await session.prompt(trial.newText(), KEYED), "503 prompt_queue_full");
      held.release();
      await runTurn(trial, session, KEYED);
    },
  },
  {
    id: "key.per-session",
    profile: "core",
    rule: "The same key in another session is another prompt.",
    async run(trial) {
      trial.needPrompts();
      await runTurn(trial, await openSession(trial), KEYED);
      await runTurn(trial, await openSession(trial), KEYED);
    },
  },
  {
    id: "key.after-sleep",
    profile: "core",
    rule: "A key holds when its session has slept and woken, and the repeat queues nothing.",
    async run(trial) {
      const session = await openUsedSession(trial);
      const text = trial.newText();
      const first = await session.admit(text, KEYED);
      await putToSleep(trial, session);
      await wake(trial, session);
      checkEqual(await session.admit(text, KEYED), first, "The repeat's promptId");
      await drain(trial, session);
      checkDeliveries(trial, text, 1, "the prompt");
    },
  },
  {
    id: "key.window",
    profile: "core",
    rule: `A session remembers its ${KEY_WINDOW} latest keys.`,
    async run(trial) {
      // So many turns of a real agent would cost too much.
      trial.daemon();
      const session = await openSession(trial);
      const first = await session.admit(trial.newText(), KEYED);
      checkEqual(
        await session.admit(trial.newText(), KEYED),
        first,
        "At once, the repeat's promptId",
      );
      for (let later = 1; later < KEY_WINDOW; later++) {
        await admitWhenRoom(trial, session, trial.newText(), { idempotencyKey: `later:${later}` });
      }
      const repeat = await admitWhenRoom(trial, session, trial.newText(), KEYED);
      checkEqual(repeat, first, "The oldest key's promptId");
    },
  },
  {
    id: "key.length",
    profile: "core",
    rule: `A key has 1 to ${LONGEST_KEY} characters, and all of them count.`,
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const keyed = (length: number, last: string) => ({
        idempotencyKey: last.padStart(length, "k"),
      });
      answered(await session.prompt(trial.newText(), keyed(0, "")), "400");
      answered(await session.prompt(trial.newText(), keyed(LONGEST_KEY + 1, "a")), "400");
      const first = await session.admit(trial.newText(), keyed(LONGEST_KEY, "a"));
      const second = await session.admit(trial.newText(), keyed(LONGEST_KEY, "A"));
      check(first !== second, "Two keys that differ in their last character got one promptId.");
      await session.admit(trial.newText(), { idempotencyKey: "🔑".repeat(LONGEST_KEY) });
    },
  },
];
