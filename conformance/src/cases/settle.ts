import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { archive } from "../steps/bindings.ts";
import { restart } from "../steps/daemon.ts";
import { KEYED, openSession, type Session, settle, unknownSession } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import { checkDeliveries, drain, openUsedSession } from "../steps/turns.ts";

const RACE_ROUNDS = 20;
/** Each costs a real agent up to two turns. */
const RACE_ROUNDS_WITH_NO_DRIVER = 4;

/** `expected` is the key's `promptId`, or "voided". */
async function checkSettles(
  context: CaseContext,
  session: Session,
  key: string,
  expected: string,
): Promise<void> {
  checkEqual(
    (await settle(context, session, key)) ?? "voided",
    expected,
    `The settlement of ${key}`,
  );
}

export const settleCases: Case[] = [
  {
    id: "settle.feature",
    profile: "durable",
    rule: "The capabilities name durable, since a client settles only then.",
    async run(context) {
      const { features } = accepted(await context.send("getCapabilities"));
      check(features.includes("durable"), "The features lack durable.");
    },
  },
  {
    id: "settle.admitted",
    profile: "durable",
    rule: "Settling an admitted key returns its admission, and leaves the key as it was.",
    async run(context) {
      context.needPrompts();
      const session = await openSession(context);
      const promptId = await session.admit(context.newText(), KEYED);
      await checkSettles(context, session, KEYED.idempotencyKey, promptId);
      checkEqual(await session.admit(context.newText(), KEYED), promptId, "The repeat's promptId");
    },
  },
  {
    id: "settle.unused",
    profile: "durable",
    rule: "Settling an unused key voids it, and settling again says the same.",
    async run(context) {
      const session = await openSession(context);
      await checkSettles(context, session, KEYED.idempotencyKey, "voided");
      await checkSettles(context, session, KEYED.idempotencyKey, "voided");
    },
  },
  {
    id: "settle.voided-for-ever",
    profile: "durable",
    rule: "A prompt with a voided key gets 409 idempotency_key_voided, also after a crash.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      await checkSettles(context, session, KEYED.idempotencyKey, "voided");
      await restart(context);
      await wake(context, session);
      answered(await session.prompt(context.newText(), KEYED), "409 idempotency_key_voided");
    },
  },
  {
    id: "settle.atomic",
    profile: "durable",
    rule: "When a prompt races with the settling of its key, the two answers and the agent agree.",
    async run(context) {
      const session = await openUsedSession(context);
      const rounds = context.target.daemon ? RACE_ROUNDS : RACE_ROUNDS_WITH_NO_DRIVER;
      for (let round = 0; round < rounds; round++) {
        const [text, idempotencyKey] = [context.newText(), `race:${round}`];
        // In every other round the settling leaves first.
        const early = round % 2 === 0 ? settle(context, session, idempotencyKey) : undefined;
        const [answer, promptId] = await Promise.all([
          session.prompt(text, { idempotencyKey }),
          early ?? settle(context, session, idempotencyKey),
        ]);
        answered(answer, promptId ? "202" : "409 idempotency_key_voided");
        checkEqual(answer.body.promptId, promptId, "The prompt's promptId");
        await drain(context, session);
        checkDeliveries(context, text, promptId ? 1 : 0, "the prompt");
      }
    },
  },
  {
    id: "settle.dormant-and-archived",
    profile: "durable",
    rule: "Settling works on a dormant session and on an archived one, and wakes neither.",
    async run(context) {
      const session = await openUsedSession(context);
      const promptId = await session.admit(context.newText(), KEYED);
      await putToSleep(context, session);
      await checkSettles(context, session, KEYED.idempotencyKey, promptId);
      await checkSettles(context, session, "unused:1", "voided");
      answered(await session.prompt(context.newText()), "404 session_not_found");
      await archive(context, session);
      await checkSettles(context, session, KEYED.idempotencyKey, promptId);
      await checkSettles(context, session, "unused:2", "voided");
    },
  },
  {
    id: "settle.unknown-session",
    profile: "durable",
    rule: "Settling in an unknown session gets 404 session_not_found.",
    async run(context) {
      const answer = await context.send("settlePrompt", { params: unknownSession(), body: KEYED });
      answered(answer, "404 session_not_found");
    },
  },
];
