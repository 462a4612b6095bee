import { archive } from "../steps/bindings.ts";
import { KEYED, settle } from "../steps/keys.ts";
import { restart } from "../steps/restart.ts";
import { openSession, type Session, unknownSession } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import { checkDeliveries, drain, openUsedSession } from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const RACE_ROUNDS = 20;
/** Each costs a real agent up to two turns. */
const RACE_ROUNDS_WITH_NO_DRIVER = 4;

/** `expected` is the key's `promptId`, or "voided". */
async function checkSettles(
  trial: Trial,
  session: Session,
  key: string,
  expected: string,
): Promise<void> {
  checkEqual((await settle(trial, session, key)) ?? "voided", expected, `The settlement of ${key}`);
}

export const settleCases: Case[] = [
  {
    id: "settle.feature",
    profile: "durable",
    rule: "The capabilities name durable, since a client settles only then.",
    async run(trial) {
      const { features } = accepted(await trial.send("getCapabilities"));
      check(features.includes("durable"), "The features lack durable.");
    },
  },
  {
    id: "settle.admitted",
    profile: "durable",
    rule: "Settling an admitted key returns its admission, and leaves the key as it was.",
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const promptId = await session.admit(trial.newText(), KEYED);
      await checkSettles(trial, session, KEYED.idempotencyKey, promptId);
      checkEqual(await session.admit(trial.newText(), KEYED), promptId, "The repeat's promptId");
    },
  },
  {
    id: "settle.unused",
    profile: "durable",
    rule: "Settling an unused key voids it, and settling again says the same.",
    async run(trial) {
      const session = await openSession(trial);
      await checkSettles(trial, session, KEYED.idempotencyKey, "voided");
      await checkSettles(trial, session, KEYED.idempotencyKey, "voided");
    },
  },
  {
    id: "settle.voided-for-ever",
    profile: "durable",
    rule: "A prompt with a voided key gets 409 idempotency_key_voided, also after a crash.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      await checkSettles(trial, session, KEYED.idempotencyKey, "voided");
      await restart(trial);
      await wake(trial, session);
      answered(await session.prompt(trial.newText(), KEYED), "409 idempotency_key_voided");
    },
  },
  {
    id: "settle.atomic",
    profile: "durable",
    rule: "When a prompt races with the settling of its key, the two answers and the agent agree.",
    async run(trial) {
      const session = await openUsedSession(trial);
      const rounds = trial.target.daemon ? RACE_ROUNDS : RACE_ROUNDS_WITH_NO_DRIVER;
      for (let round = 0; round < rounds; round++) {
        const [text, idempotencyKey] = [trial.newText(), `race:${round}`];
        // In every other round the settling leaves first.
        const early = round % 2 === 0 ? settle(trial, session, idempotencyKey) : undefined;
        const [answer, promptId] = await Promise.all([
          session.prompt(text, { idempotencyKey }),
          early ?? settle(trial, session, idempotencyKey),
        ]);
        answered(answer, promptId ? "202" : "409 idempotency_key_voided");
        checkEqual(answer.body.promptId, promptId, "The prompt's promptId");
        await drain(trial, session);
        checkDeliveries(trial, text, promptId ? 1 : 0, "the prompt");
      }
    },
  },
  {
    id: "settle.dormant-and-archived",
    profile: "durable",
    rule: "Settling works on a dormant session and on an archived one, and wakes neither.",
    async run(trial) {
      const session = await openUsedSession(trial);
      const promptId = await session.admit(trial.newText(), KEYED);
      await putToSleep(trial, session);
      await checkSettles(trial, session, KEYED.idempotencyKey, promptId);
      await checkSettles(trial, session, "unused:1", "voided");
      answered(await session.prompt(trial.newText()), "404 session_not_found");
      await archive(trial, session);
      await checkSettles(trial, session, KEYED.idempotencyKey, promptId);
      await checkSettles(trial, session, "unused:2", "voided");
    },
  },
  {
    id: "settle.unknown-session",
    profile: "durable",
    rule: "Settling in an unknown session gets 404 session_not_found.",
    async run(trial) {
      const answer = await trial.send("settlePrompt", { params: unknownSession(), body: KEYED });
      answered(answer, "404 session_not_found");
    },
  },
];
