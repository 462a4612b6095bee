import { KEY_WINDOW } from "../contract/limits.ts";
import { accepted, answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { KEYED, openSession } from "../steps/session.ts";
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

const CONCURRENT_DUPLICATES = 16;
const LONGEST_KEY = 200;

export const keyCases: Case[] = [
  {
    id: "key.repeated",
    profile: "core",
    rule: "A repeated key gets its first promptId, whatever the text.",
    async run(context) {
      context.needPrompts();
      const session = await openSession(context);
      const first = await session.admit(context.newText(), KEYED);
      checkEqual(await session.admit(context.newText(), KEYED), first, "The repeat's promptId");
    },
  },
  {
    id: "key.concurrent",
    profile: "core",
    rule: "Concurrent requests with one key get one promptId, and the agent gets the prompt once.",
    async run(context) {
      context.needPrompts();
      const session = await openSession(context);
      const text = context.newText();
      const duplicates = Array.from({ length: CONCURRENT_DUPLICATES }, () =>
        session.prompt(text, KEYED),
      );
      const promptIds = (await Promise.all(duplicates)).map((answer) => accepted(answer).promptId);
      checkEqual(new Set(promptIds).size, 1, "The number of distinct promptIds");
      await drain(context, session);
      checkDeliveries(context, text, 1, "the prompt");
    },
  },
  {
    id: "key.when-full",
    profile: "core",
    rule: "A repeated key gets its first admission even when the queue is full.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session, KEYED);
      await fillQueue(context, session);
      checkEqual(await session.admit(held.text, KEYED), held.promptId, "The repeat's promptId");
    },
  },
  {
    id: "key.not-spent-by-refusal",
    profile: "core",
    rule: "A refused request does not use up its key.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session);
      await fillQueue(context, session);
      answered(await session.prompt(context.newText(), KEYED), "503 prompt_queue_full");
      held.release();
      await runTurn(context, session, KEYED);
    },
  },
  {
    id: "key.per-session",
    profile: "core",
    rule: "The same key in another session is another prompt.",
    async run(context) {
      context.needPrompts();
      await runTurn(context, await openSession(context), KEYED);
      await runTurn(context, await openSession(context), KEYED);
    },
  },
  {
    id: "key.after-sleep",
    profile: "core",
    rule: "A key holds when its session has slept and woken, and the repeat queues nothing.",
    async run(context) {
      const session = await openUsedSession(context);
      const text = context.newText();
      const first = await session.admit(text, KEYED);
      await putToSleep(context, session);
      await wake(context, session);
      checkEqual(await session.admit(text, KEYED), first, "The repeat's promptId");
      await drain(context, session);
      checkDeliveries(context, text, 1, "the prompt");
    },
  },
  {
    id: "key.window",
    profile: "core",
    rule: `A session remembers its ${KEY_WINDOW} latest keys.`,
    async run(context) {
      // So many turns of a real agent would cost too much.
      context.daemon();
      const session = await openSession(context);
      const first = await session.admit(context.newText(), KEYED);
      checkEqual(
        await session.admit(context.newText(), KEYED),
        first,
        "At once, the repeat's promptId",
      );
      for (let later = 1; later < KEY_WINDOW; later++) {
        await admitWhenRoom(context, session, context.newText(), {
          idempotencyKey: `later:${later}`,
        });
      }
      const repeat = await admitWhenRoom(context, session, context.newText(), KEYED);
      checkEqual(repeat, first, "The oldest key's promptId");
    },
  },
  {
    id: "key.length",
    profile: "core",
    rule: `A key has 1 to ${LONGEST_KEY} characters, and all of them count.`,
    async run(context) {
      context.needPrompts();
      const session = await openSession(context);
      const keyed = (length: number, last: string) => ({
        idempotencyKey: last.padStart(length, "k"),
      });
      answered(await session.prompt(context.newText(), keyed(0, "")), "400");
      answered(await session.prompt(context.newText(), keyed(LONGEST_KEY + 1, "a")), "400");
      const first = await session.admit(context.newText(), keyed(LONGEST_KEY, "a"));
      const second = await session.admit(context.newText(), keyed(LONGEST_KEY, "A"));
      check(first !== second, "Two keys that differ in their last character got one promptId.");
      await session.admit(context.newText(), { idempotencyKey: "🔑".repeat(LONGEST_KEY) });
    },
  },
];
