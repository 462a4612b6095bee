import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { archive, bind, findRow, numbersOf, pr, rowOf } from "../steps/bindings.ts";
import { type Session, unknownSession } from "../steps/session.ts";
import { wake } from "../steps/sleep.ts";
import { checkDeliveries, drain, fillQueue, holdTurn, openUsedSession } from "../steps/turns.ts";

type Batch = "archiveSessions" | "unarchiveSessions" | "deleteSessions";

/** Sends one id, which must come back in the list of that name and in no other. */
async function checkSorted(
  context: CaseContext,
  operation: Batch,
  id: string,
  list: string,
): Promise<void> {
  const result = accepted(await context.send(operation, { body: { sessionIds: [id] } }));
  const holding = Object.entries<unknown>(result).filter(
    ([, ids]) => Array.isArray(ids) && ids.includes(id),
  );
  checkEqual(
    holding.map(([name]) => name),
    [list],
    "The lists that hold the id",
  );
}

async function close(context: CaseContext, session: Session): Promise<void> {
  accepted(await context.send("closeSession", { params: session.params }));
  session.clients.length = 0;
}

export const lifecycleCases: Case[] = [
  {
    id: "lifecycle.close",
    profile: "sessions",
    rule: "A closed session is dormant: its record and bindings stay, and a resume wakes it.",
    async run(context) {
      const session = await openUsedSession(context);
      await bind(context, session, pr(1));
      await close(context, session);
      answered(await session.prompt(context.newText()), "404 session_not_found");
      await wake(context, session);
      const answer = await context.send("bindPr", { params: session.params, body: { pr: pr(2) } });
      checkEqual(numbersOf(accepted(answer)), [1, 2], "The session's numbers");
    },
  },
  {
    id: "lifecycle.close-cancels",
    profile: "sessions",
    rule: "Closing a session cancels its pending turns: they do not run when it wakes.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      const held = await holdTurn(context, session);
      const queued = await fillQueue(context, session);
      await close(context, session);
      held.release();
      await wake(context, session);
      await drain(context, session);
      for (const { text } of queued) checkDeliveries(context, text, 0, "a cancelled prompt");
    },
  },
  {
    id: "lifecycle.archive",
    profile: "sessions",
    rule: "Archiving and unarchiving say what they did, and an unarchived session can be woken.",
    async run(context) {
      const session = await openUsedSession(context);
      await checkSorted(context, "archiveSessions", session.id, "archived");
      await checkSorted(context, "archiveSessions", session.id, "alreadyArchived");
      await checkSorted(context, "unarchiveSessions", session.id, "unarchived");
      await checkSorted(context, "unarchiveSessions", session.id, "alreadyActive");
      await wake(context, session);
      await drain(context, session);
    },
  },
  {
    id: "lifecycle.delete",
    profile: "sessions",
    rule: "A deleted session is gone for good.",
    async run(context) {
      const session = await openUsedSession(context);
      await checkSorted(context, "deleteSessions", session.id, "removed");
      answered(await session.resume(), "404 session_not_found");
      answered(await session.prompt(context.newText()), "404 session_not_found");
    },
  },
  {
    id: "lifecycle.snapshot",
    profile: "sessions",
    rule: "The snapshot follows a session through archive, unarchive and delete.",
    async run(context) {
      const session = await openUsedSession(context);
      await bind(context, session, pr(1));
      await archive(context, session);
      await checkSorted(context, "unarchiveSessions", session.id, "unarchived");
      checkEqual(numbersOf(await rowOf(context, session)), [1], "The unarchived row's numbers");
      await checkSorted(context, "deleteSessions", session.id, "removed");
      check(!(await findRow(context, session)), "The deleted session is still listed.");
    },
  },
  {
    id: "lifecycle.unknown-session",
    profile: "sessions",
    rule: "An unknown id gets 404 from a close, and notFound from archive, unarchive and delete.",
    async run(context) {
      const params = unknownSession();
      answered(await context.send("closeSession", { params }), "404 session_not_found");
      for (const operation of ["archiveSessions", "unarchiveSessions", "deleteSessions"] as const) {
        await checkSorted(context, operation, params.id, "notFound");
      }
    },
  },
];
