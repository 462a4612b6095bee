import { randomUUID } from "node:crypto";
import { archive } from "../steps/bindings.ts";
import {
  asClient,
  openSession,
  promptBody,
  type Session,
  unknownSession,
} from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import {
  checkDeliveries,
  drain,
  fillQueue,
  holdTurn,
  inOrderReceived,
  openUsedSession,
  pendingTurnLimit,
  received,
  runTurn,
} from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const RACE_ROUNDS = 8;
const RACING_PROMPTS = 4;

export const promptCases: Case[] = [
  {
    id: "prompt.admitted",
    profile: "core",
    rule: "Each prompt to a live session gets a 202 with a promptId of its own.",
    async run(trial) {
      trial.needPrompts();
      const session = await openSession(trial);
      const text = trial.newText();
      const first = await session.admit(text);
      check((await session.admit(text)) !== first, "Two prompts got one promptId.");
    },
  },
  {
    id: "prompt.in-order",
    profile: "core",
    rule: "Turns run one at a time, in the order of admission, and each reaches the agent once.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session);
      const queued = (await fillQueue(trial, session)).map(({ text }) => text);
      for (const text of queued) checkDeliveries(trial, text, 0, "a prompt behind a running turn");
      held.release();
      await drain(trial, session);
      const sent = [held.text, ...queued];
      checkEqual(inOrderReceived(trial, sent), sent, "What the agent received");
    },
  },
  {
    id: "prompt.queue-full",
    profile: "core",
    rule: "A full queue answers 503 prompt_queue_full, queues nothing, and holds up no other session.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session);
      await fillQueue(trial, session);
      const refused = trial.newText();
      answered(await session.prompt(refused), "503 prompt_queue_full");
      await runTurn(trial, await openSession(trial));
      held.release();
      await drain(trial, session);
      checkDeliveries(trial, refused, 0, "the refused prompt");
    },
  },
  {
    id: "prompt.no-phantom-when-full",
    profile: "core",
    rule: "When prompts race for the last places, each 202 reaches the agent and each refusal does not.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const held = await holdTurn(trial, session);
      const places = pendingTurnLimit(trial) - 1;
      const raced = await race(trial, session, places + RACING_PROMPTS, "503 prompt_queue_full");
      checkEqual(raced.filter(({ admitted }) => admitted).length, places, "The number of 202s");
      held.release();
      await drain(trial, session);
      checkHonest(trial, raced);
    },
  },
  {
    id: "prompt.no-phantom-when-closing",
    profile: "core",
    rule: "When prompts race with the last detach, each 202 reaches the agent and each refusal does not.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      for (let round = 0; round < RACE_ROUNDS; round++) {
        const [, raced] = await Promise.all([
          session.detach(),
          race(trial, session, RACING_PROMPTS, "404", "409", "503"),
        ]);
        await wake(trial, session);
        await drain(trial, session);
        checkHonest(trial, raced);
      }
    },
  },
  {
    id: "prompt.after-failure",
    profile: "core",
    rule: "The prompts behind a turn that fails still reach the agent.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const [failing, next] = [trial.newText(), trial.newText()];
      const { standIn } = trial.daemon();
      standIn.on(
        failing,
        { kind: "hold", gate: failing },
        { kind: "fail", message: "As scripted." },
      );
      await session.admit(failing);
      await session.admit(next);
      standIn.release(failing);
      await received(trial, next);
    },
  },
  {
    id: "prompt.unknown-session",
    profile: "core",
    rule: "A prompt to an unknown session gets 404 session_not_found.",
    async run(trial) {
      const call = { params: unknownSession(), body: promptBody(trial.newText()) };
      answered(await trial.send("promptSession", call), "404 session_not_found");
    },
  },
  {
    id: "prompt.unknown-client",
    profile: "core",
    rule: "A prompt that names a client which is not attached gets 400, never a 202.",
    async run(trial) {
      trial.needPrompts();
      const { params, clients } = await openSession(trial);
      const call = { params, body: promptBody(trial.newText()) };
      answered(
        await trial.send("promptSession", { ...call, ...asClient(randomUUID()) }),
        "400 invalid_client_id",
      );
      accepted(await trial.send("promptSession", { ...call, ...asClient(clients[0]) }));
    },
  },
  {
    id: "prompt.archived",
    profile: "core",
    rule: "An archived session admits no prompt.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await archive(trial, session);
      answered(
        await session.prompt(trial.newText()),
        "404 session_not_found",
        "409 session_archived",
      );
    },
  },
];

interface Raced {
  text: string;
  admitted: boolean;
}

function race(
  trial: Trial,
  session: Session,
  count: number,
  ...refusals: string[]
): Promise<Raced[]> {
  return Promise.all(
    Array.from({ length: count }, async () => {
      const text = trial.newText();
      const answer = await session.prompt(text);
      answered(answer, "202", ...refusals);
      return { text, admitted: answer.status === 202 };
    }),
  );
}

function checkHonest(trial: Trial, raced: Raced[]): void {
  for (const { text, admitted } of raced) {
    checkDeliveries(
      trial,
      text,
      admitted ? 1 : 0,
      `the ${admitted ? "admitted" : "refused"} prompt "${text}"`,
    );
  }
}
