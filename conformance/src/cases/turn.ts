import { randomUUID } from "node:crypto";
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
import { accepted, answered } from "../trial/answer.ts";
import type { Case } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const REPLY = 'Line one.\n\n<b>Zeile "zwei"</b> 第三行 🚀';

export const turnCases: Case[] = [
  {
    id: "turn.states",
    profile: "sessions",
    rule: "A turn is queued, then running, then completed with the agent's reply as it was.",
    async run(trial) {
      const { standIn } = trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session);
      const text = trial.newText();
      standIn.on(text, { kind: "reply", text: REPLY });
      const promptId = await session.admit(text);
      checkEqual(
        (await readTurn(trial, session, held.promptId)).state,
        "running",
        "The first turn",
      );
      checkEqual((await readTurn(trial, session, promptId)).state, "queued", "The second turn");
      held.release();
      const { state, resultText } = await turnEnd(trial, session, promptId);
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
    async run(trial) {
      const text = trial.newText();
      trial.daemon().standIn.on(text, { kind: "fail", message: "As scripted." });
      const session = await openSession(trial);
      const { state } = await turnEnd(trial, session, await session.admit(text));
      checkEqual(state, "failed", "The turn's state");
    },
  },
  {
    id: "turn.agent-exits",
    profile: "sessions",
    rule: "When the agent exits in a turn, that turn fails and the session can go on.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const text = trial.newText();
      acpAgent(trial).on(text, { kind: "exit", code: 1 });
      const promptId = await session.admit(text);
      await received(trial, text);
      await trial.until("the turn had failed, or was forgotten with its session", async () => {
        const answer = await trial.send("getTurn", { params: { ...session.params, promptId } });
        if (answer.status === 404) return true;
        check(accepted(answer).state !== "completed", "The turn is reported as completed.");
        return ["failed", "error"].includes(answer.body.state);
      });
      await wake(trial, session);
      await drain(trial, session);
    },
  },
  {
    id: "turn.unknown",
    profile: "sessions",
    rule: "An unknown turn gets 404, with a code that says whether the session exists.",
    async run(trial) {
      const { params } = await openSession(trial);
      const promptId = randomUUID();
      answered(
        await trial.send("getTurn", { params: { ...params, promptId } }),
        "404 prompt_not_found",
      );
      const elsewhere = { params: { ...unknownSession(), promptId } };
      answered(await trial.send("getTurn", elsewhere), "404 session_not_found");
    },
  },
];
