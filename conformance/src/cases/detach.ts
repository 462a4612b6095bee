import { randomUUID } from "node:crypto";
import { asClient, openSession, promptBody, unknownSession } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import {
  checkDeliveries,
  drain,
  fillQueue,
  holdTurn,
  openUsedSession,
  received,
} from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case } from "../trial/trial.ts";

export const detachCases: Case[] = [
  {
    id: "detach.runs-the-queue",
    profile: "core",
    rule: "A session whose last client has left runs the turns that it has, and then sleeps.",
    async run(trial) {
      trial.daemon();
      const session = await openSession(trial);
      const held = await holdTurn(trial, session);
      const queued = await fillQueue(trial, session);
      await session.detach();
      held.release();
      for (const { text } of queued) await received(trial, text);
      await putToSleep(trial, session);
    },
  },
  {
    id: "detach.after-wake",
    profile: "core",
    rule: "Resume, prompt and detach leave the session dormant again.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await putToSleep(trial, session);
      await wake(trial, session);
      const text = trial.newText();
      await session.admit(text);
      await putToSleep(trial, session);
      checkDeliveries(trial, text, 1, "the prompt");
    },
  },
  {
    id: "detach.only-that-client",
    profile: "core",
    rule: "A detach releases the client that it names. Another client keeps the session live.",
    async run(trial) {
      const session = await openUsedSession(trial);
      accepted(await session.resume());
      const [released, kept] = session.clients;
      await session.detach();
      await drain(trial, session);
      const call = { params: session.params, body: promptBody(trial.newText()) };
      answered(
        await trial.send("promptSession", { ...call, ...asClient(released) }),
        "400 invalid_client_id",
      );
      accepted(await trial.send("promptSession", { ...call, ...asClient(kept) }));
    },
  },
  {
    id: "detach.unknown-client",
    profile: "core",
    rule: "A detach of a client that is not attached releases nobody.",
    async run(trial) {
      const { params, clients } = await openUsedSession(trial);
      const stranger = { params, ...asClient(randomUUID()) };
      answered(await trial.send("detachSession", stranger), "400 invalid_client_id", "204");
      const call = { params, body: promptBody(trial.newText()), ...asClient(clients[0]) };
      accepted(await trial.send("promptSession", call));
    },
  },
  {
    id: "detach.unknown-session",
    profile: "core",
    rule: "A detach from an unknown session gets 404 session_not_found, or 204.",
    async run(trial) {
      const call = { params: unknownSession(), ...asClient(randomUUID()) };
      answered(await trial.send("detachSession", call), "404 session_not_found", "204");
    },
  },
];
