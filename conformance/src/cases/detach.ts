import { randomUUID } from "node:crypto";
import { accepted, answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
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

export const detachCases: Case[] = [
  {
    id: "detach.runs-the-queue",
    profile: "core",
    rule: "A session whose last client has left runs the turns that it has, and then sleeps.",
    async run(context) {
      context.daemon();
      const session = await openSession(context);
      const held = await holdTurn(context, session);
      const queued = await fillQueue(context, session);
      await session.detach();
      held.release();
      for (const { text } of queued) await received(context, text);
      await putToSleep(context, session);
    },
  },
  {
    id: "detach.after-wake",
    profile: "core",
    rule: "Resume, prompt and detach leave the session dormant again.",
    async run(context) {
      const session = await openUsedSession(context);
      await putToSleep(context, session);
      await wake(context, session);
      const text = context.newText();
      await session.admit(text);
      await putToSleep(context, session);
      checkDeliveries(context, text, 1, "the prompt");
    },
  },
  {
    id: "detach.only-that-client",
    profile: "core",
    rule: "A detach releases the client that it names. Another client keeps the session live.",
    async run(context) {
      const session = await openUsedSession(context);
      accepted(await session.resume());
      const [released, kept] = session.clients;
      await session.detach();
      await drain(context, session);
      const call = { params: session.params, body: promptBody(context.newText()) };
      answered(
        await context.send("promptSession", { ...call, ...asClient(released) }),
        "400 invalid_client_id",
      );
      accepted(await context.send("promptSession", { ...call, ...asClient(kept) }));
    },
  },
  {
    id: "detach.unknown-client",
    profile: "core",
    rule: "A detach of a client that is not attached releases nobody.",
    async run(context) {
      const { params, clients } = await openUsedSession(context);
      const stranger = { params, ...asClient(randomUUID()) };
      answered(await context.send("detachSession", stranger), "400 invalid_client_id", "204");
      const call = { params, body: promptBody(context.newText()), ...asClient(clients[0]) };
      accepted(await context.send("promptSession", call));
    },
  },
  {
    id: "detach.unknown-session",
    profile: "core",
    rule: "A detach from an unknown session gets 404 session_not_found, or 204.",
    async run(context) {
      const call = { params: unknownSession(), ...asClient(randomUUID()) };
      answered(await context.send("detachSession", call), "404 session_not_found", "204");
    },
  },
];
