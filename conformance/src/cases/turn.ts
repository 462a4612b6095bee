import { randomUUID } from "node:crypto";
import { accepted, answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { openSession, unknownSession } from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import {
  acpAgent,
  drain,
  holdTurn,
  openUsedSession,
  readTurn,
  received,
  turnEnd,
} from "../steps/turns.ts";

const REPLY = 'Line one.\n\n<b>Zeile "zwei"</b> 第三行 🚀';

export const turnCases: Case[] = [
  {
    id: "turn.states",
    profile: "sessions",
    rule: "A turn is queued, then running, then completed with the agent's reply as it was.",
    async run(context) {
      const { standIn } = context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session);
      const text = context.newText();
      standIn.on(text, { kind: "reply", text: REPLY });
      const promptId = await session.admit(text);
      checkEqual(
        (await readTurn(context, session, held.promptId)).state,
        "running",
        "The first turn",
      );
      checkEqual((await readTurn(context, session, promptId)).state, "queued", "The second turn");
      held.release();
      const { state, resultText } = await turnEnd(context, session, promptId);
      checkEqual(
        { state, resultText },
        { state: "completed", resultText: REPLY },
        "The second turn",
      );
    },
  },
  {
    id: "turn.failed",
    profile: "sessions",
    rule: "A turn that the agent ends with an error is failed, not completed.",
    async run(context) {
      const text = context.newText();
      context.daemon().standIn.on(text, { kind: "fail", message: "As scripted." });
      const session = await openSession(context);
      const { state } = await turnEnd(context, session, await session.admit(text));
      checkEqual(state, "failed", "The turn's state");
    },
  },
  {
    id: "turn.agent-exits",
    profile: "sessions",
    rule: "When the agent exits in a turn, that turn fails and the session can go on.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const text = context.newText();
      acpAgent(context).on(text, { kind: "exit", code: 1 });
      const promptId = await session.admit(text);
      await received(context, text);
      await context.until("the turn had failed, or was forgotten with its session", async () => {
        const answer = await context.send("getTurn", { params: { ...session.params, promptId } });
        if (answer.status === 404) return true;
        check(accepted(answer).state !== "completed", "The turn is reported as completed.");
        return ["failed", "error"].includes(answer.body.state);
      });
      await wake(context, session);
      await drain(context, session);
    },
  },
  {
    id: "turn.unknown",
    profile: "sessions",
    rule: "An unknown turn gets 404, with a code that says whether the session exists.",
    async run(context) {
      const { params } = await openSession(context);
      const promptId = randomUUID();
      answered(
        await context.send("getTurn", { params: { ...params, promptId } }),
        "404 prompt_not_found",
      );
      const elsewhere = { params: { ...unknownSession(), promptId } };
      answered(await context.send("getTurn", elsewhere), "404 session_not_found");
    },
  },
];
