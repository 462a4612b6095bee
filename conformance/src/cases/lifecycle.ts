import { archive, bind, findRow, numbersOf, pr, rowOf } from "../steps/bindings.ts";
import { type Session, unknownSession } from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import { checkDeliveries, drain, fillQueue, holdTurn, openUsedSession } from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

type Batch = "archiveSessions" | "unarchiveSessions" | "deleteSessions";

/** Sends one id, which must come back in the list of that name and in no other. */
async function checkSorted(
  trial: Trial,
  operation: Batch,
  id: string,
  list: string,
): Promise<void> {
  const result = accepted(await trial.send(operation, { body: { sessionIds: [id] } }));
  const holding = Object.entries<unknown>(result).filter(
    ([, ids]) => Array.isArray(ids) && ids.includes(id),
  );
  checkEqual(
    holding.map(([name]) => name),
    [list],
    "The lists that hold the id",
  );
}

async function close(trial: Trial, session: Session): Promise<void> {
  accepted(await trial.send("closeSession", { params: session.params }));
  session.clients.length = 0;
}

export const lifecycleCases: Case[] = [
  {
    id: "lifecycle.close",
    profile: "sessions",
    rule: "A closed session is dormant: its record and bindings stay, and a resume wakes it.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await bind(trial, session, pr(1));
      await close(trial, session);
      answered(await session.prompt(trial.newText()), "404 session_not_found");
      await wake(trial, session);
      const answer = await trial.send("bindPr", { params: session.params, body: { pr: pr(2) } });
      checkEqual(numbersOf(accepted(answer)), [1, 2], "The session's numbers");
    },
  },
  {
    id: "lifecycle.close-cancels",
    profile: "sessions",
    rule: "Closing a session cancels its pending turns: they do not run when it wakes.",
    async run(trial) {
      trial.daemon();
      const session = await openUsedSession(trial);
      const held = await holdTurn(trial, session);
      const queued = await fillQueue(trial, session);
      await close(trial, session);
      held.release();
      await wake(trial, session);
      await drain(trial, session);
      for (const { text } of queued) checkDeliveries(trial, text, 0, "a cancelled prompt");
    },
  },
  {
    id: "lifecycle.archive",
    profile: "sessions",
    rule: "Archiving and unarchiving say what they did, and an unarchived session can be woken.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await checkSorted(trial, "archiveSessions", session.id, "archived");
      await checkSorted(trial, "archiveSessions", session.id, "alreadyArchived");
      await checkSorted(trial, "unarchiveSessions", session.id, "unarchived");
      await checkSorted(trial, "unarchiveSessions", session.id, "alreadyActive");
      await wake(trial, session);
      await drain(trial, session);
    },
  },
  {
    id: "lifecycle.delete",
    profile: "sessions",
    rule: "A deleted session is gone for good.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await checkSorted(trial, "deleteSessions", session.id, "removed");
      answered(await session.resume(), "404 session_not_found");
      answered(await session.prompt(trial.newText()), "404 session_not_found");
    },
  },
  {
    id: "lifecycle.snapshot",
    profile: "sessions",
    rule: "The snapshot follows a session through archive, unarchive and delete.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await bind(trial, session, pr(1));
      await archive(trial, session);
      await checkSorted(trial, "unarchiveSessions", session.id, "unarchived");
      checkEqual(numbersOf(await rowOf(trial, session)), [1], "The unarchived row's numbers");
      await checkSorted(trial, "deleteSessions", session.id, "removed");
      check(!(await findRow(trial, session)), "The deleted session is still listed.");
    },
  },
  {
    id: "lifecycle.unknown-session",
    profile: "sessions",
    rule: "An unknown id gets 404 from a close, and notFound from archive, unarchive and delete.",
    async run(trial) {
      const params = unknownSession();
      answered(await trial.send("closeSession", { params }), "404 session_not_found");
      for (const operation of ["archiveSessions", "unarchiveSessions", "deleteSessions"] as const) {
        await checkSorted(trial, operation, params.id, "notFound");
      }
    },
  },
];
