import { randomUUID } from "node:crypto";
import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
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

const RACE_ROUNDS = 8;
const RACING_PROMPTS = 4;

export const promptCases: Case[] = [
  {
    id: "prompt.admitted",
    profile: "core",
    rule: "Each prompt to a live session gets a 202 with a promptId of its own.",
    async run(context) {
      context.needPrompts();
      const session = await openSession(context);
      const text = context.newText();
      const first = await session.admit(text);
      check((await session.admit(text)) !== first, "Two prompts got one promptId.");
    },
  },
  {
    id: "prompt.in-order",
    profile: "core",
    rule: "Turns run one at a time, in the order of admission, and each reaches the agent once.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session);
      const queued = (await fillQueue(context, session)).map(({ text }) => text);
      for (const text of queued)
        checkDeliveries(context, text, 0, "a prompt behind a running turn");
      held.release();
      await drain(context, session);
      const sent = [held.text, ...queued];
      checkEqual(inOrderReceived(context, sent), sent, "What the agent received");
    },
  },
  {
    id: "prompt.queue-full",
    profile: "core",
    rule: "A full queue answers 503 prompt_queue_full, queues nothing, and holds up no other session.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session);
      await fillQueue(context, session);
      const refused = context.newText();
      answered(await session.prompt(refused), "503 prompt_queue_full");
      await runTurn(context, await openSession(context));
      held.release();
      await drain(context, session);
      checkDeliveries(context, refused, 0, "the refused prompt");
    },
  },
  {
    id: "prompt.no-phantom-when-full",
    profile: "core",
    rule: "When prompts race for the last places, each 202 reaches the agent and each refusal does not.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const held = await holdTurn(context, session);
      const places = pendingTurnLimit(context) - 1;
      const raced = await race(context, session, places + RACING_PROMPTS, "503 prompt_queue_full");
      checkEqual(raced.filter(({ admitted }) => admitted).length, places, "The number of 202s");
      held.release();
      await drain(context, session);
      checkHonest(context, raced);
    },
  },
  {
    id: "prompt.no-phantom-when-closing",
    profile: "core",
    rule: "When prompts race with the last detach, each 202 reaches the agent and each refusal does not.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      for (let round = 0; round < RACE_ROUNDS; round++) {
        const [, raced] = await Promise.all([
          session.detach(),
          race(context, session, RACING_PROMPTS, "404", "409", "503"),
        ]);
        await wake(context, session);
        await drain(context, session);
        checkHonest(context, raced);
      }
    },
  },
  {
    id: "prompt.after-failure",
    profile: "core",
    rule: "The prompts behind a turn that fails still reach the agent.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const [failing, next] = [context.newText(), context.newText()];
      const { standIn } = context.daemon();
      standIn.on(
        failing,
        { kind: "hold", gate: failing },
        { kind: "fail", message: "As scripted." },
      );
      await session.admit(failing);
      await session.admit(next);
      standIn.release(failing);
      await received(context, next);
    },
  },
  {
    id: "prompt.unknown-session",
    profile: "core",
    rule: "A prompt to an unknown session gets 404 session_not_found.",
    async run(context) {
      const call = { params: unknownSession(), body: promptBody(context.newText()) };
      answered(await context.send("promptSession", call), "404 session_not_found");
    },
  },
  {
    id: "prompt.unknown-client",
    profile: "core",
    rule: "A prompt that names a client which is not attached gets 400, never a 202.",
    async run(context) {
      context.needPrompts();
      const { params, clients } = await openSession(context);
      const call = { params, body: promptBody(context.newText()) };
      answered(
        await context.send("promptSession", { ...call, ...asClient(randomUUID()) }),
        "400 invalid_client_id",
      );
      accepted(await context.send("promptSession", { ...call, ...asClient(clients[0]) }));
    },
  },
  {
    id: "prompt.archived",
    profile: "core",
    rule: "An archived session admits no prompt.",
    async run(context) {
      const session = await openUsedSession(context);
      await archive(context, session);
      answered(
        await session.prompt(context.newText()),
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
  context: CaseContext,
  session: Session,
  count: number,
  ...refusals: string[]
): Promise<Raced[]> {
  return Promise.all(
    Array.from({ length: count }, async () => {
      const text = context.newText();
      const answer = await session.prompt(text);
      answered(answer, "202", ...refusals);
      return { text, admitted: answer.status === 202 };
    }),
  );
}

function checkHonest(context: CaseContext, raced: Raced[]): void {
  for (const { text, admitted } of raced) {
    checkDeliveries(
      context,
      text,
      admitted ? 1 : 0,
      `the ${admitted ? "admitted" : "refused"} prompt "${text}"`,
    );
  }
}
