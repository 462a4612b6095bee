import { accepted, answered } from "../harness/answer.ts";
import type { Case } from "../harness/case.ts";
import { check, checkEqual, NotOffered } from "../harness/check.ts";
import {
  archive,
  bind,
  breakCatalog,
  findRow,
  numbersOf,
  pr,
  rowOf,
  snapshot,
  unbind,
} from "../steps/bindings.ts";
import { restart } from "../steps/daemon.ts";
import { openSession } from "../steps/session.ts";
import { putToSleep } from "../steps/sleep.ts";
import { openUsedSession, runTurn } from "../steps/turns.ts";

/** More than the largest page of any session list that we know. */
const MANY_SESSIONS = 101;

export const snapshotCases: Case[] = [
  {
    id: "snapshot.shape",
    profile: "core",
    rule: "Every row that has pull requests also has workspaceCwd and updatedAt.",
    async run(context) {
      for (const { sessionId, prs, workspaceCwd, updatedAt } of (await snapshot(context))
        .bindings) {
        check(
          prs.length === 0 || (workspaceCwd && updatedAt),
          `Row ${sessionId} lacks one of them.`,
        );
      }
    },
  },
  {
    id: "snapshot.listed",
    profile: "core",
    rule: "A binding shows at once, before the session's first turn, with its URL and workspace.",
    async run(context) {
      const session = await openSession(context);
      await bind(context, session, pr(1));
      await bind(context, session, pr(2));
      const row = await rowOf(context, session);
      checkEqual(row.prs.map(({ url }) => url).sort(), [pr(1).url, pr(2).url], "The row's URLs");
      checkEqual(row.workspaceCwd, session.cwd, "The row's workspaceCwd");
      check(row.updatedAt, "The row has no updatedAt.");
    },
  },
  {
    id: "snapshot.dormant",
    profile: "core",
    rule: "A dormant session is listed, also after the daemon was killed.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      await bind(context, session, pr(1));
      await putToSleep(context, session);
      checkEqual(numbersOf(await rowOf(context, session)), [1], "The dormant row's numbers");
      await restart(context);
      checkEqual(
        numbersOf(await rowOf(context, session)),
        [1],
        "The row's numbers after the restart",
      );
    },
  },
  {
    id: "snapshot.tombstone",
    profile: "core",
    rule: "A session that has unbound its last pull request stays listed, with no prs.",
    async run(context) {
      const session = await openSession(context);
      await bind(context, session, pr(1));
      await rowOf(context, session);
      await unbind(context, session, pr(1));
      checkEqual(numbersOf(await rowOf(context, session)), [], "The tombstone's numbers");
    },
  },
  {
    id: "snapshot.archived",
    profile: "core",
    rule: "An archived session is left out.",
    async run(context) {
      const session = await openUsedSession(context);
      await bind(context, session, pr(1));
      await rowOf(context, session);
      await archive(context, session);
      check(!(await findRow(context, session)), "The archived session is still listed.");
    },
  },
  {
    id: "snapshot.source-types",
    profile: "core",
    rule: "A channel's session is marked as such, and hidden sessions are left out.",
    async run(context) {
      const channel = await openSession(context, "channel");
      await bind(context, channel, pr(1));
      checkEqual((await rowOf(context, channel)).sourceType, "channel", "The row's sourceType");
      for (const sourceType of ["agent", "agent-host"]) {
        const hidden = await openSession(context, sourceType);
        await bind(context, hidden, pr(1));
        check(!(await findRow(context, hidden)), `A session of type ${sourceType} is listed.`);
      }
    },
  },
  {
    id: "snapshot.partial",
    profile: "core",
    rule: "While part of the catalog cannot be read the snapshot is partial, and shows no false tombstone.",
    async run(context) {
      context.daemon();
      const session = await openUsedSession(context);
      await bind(context, session, pr(1));
      await putToSleep(context, session);
      checkEqual((await snapshot(context)).partial, false, "With a sound catalog, partial");

      const heal = await breakCatalog(context);
      await context.until("the snapshot was partial", async () => {
        const { partial, bindings } = await snapshot(context);
        const row = bindings.find(({ sessionId }) => sessionId === session.id);
        if (row) checkEqual(numbersOf(row), [1], "With a broken catalog, the row's numbers");
        check(row || partial, "The session is missing from a snapshot that claims to be complete.");
        return partial;
      });
      await heal();
      await context.until(
        "the snapshot was complete again",
        async () => !(await snapshot(context)).partial,
      );
      checkEqual(numbersOf(await rowOf(context, session)), [1], "After healing, the row's numbers");
    },
  },
  {
    id: "snapshot.etag",
    profile: "core",
    rule: "An ETag never hides a change.",
    async run(context) {
      const session = await openSession(context);
      const first = await context.send("listPrBindings");
      accepted(first);
      if (typeof first.headers.etag !== "string") throw new NotOffered("an ETag");
      const headers = { "if-none-match": first.headers.etag };
      answered(await context.send("listPrBindings", { headers }), "304", "200");
      await bind(context, session, pr(1));
      answered(await context.send("listPrBindings", { headers }), "200");
    },
  },
  {
    id: "snapshot.unpaged",
    profile: "core",
    rule: `One complete answer lists ${MANY_SESSIONS} bound sessions.`,
    async run(context) {
      context.daemon();
      await snapshot(context);
      const ids = new Set<string>();
      while (ids.size < MANY_SESSIONS) {
        const session = await openSession(context);
        await bind(context, session, pr(ids.size + 1));
        await runTurn(context, session);
        await session.detach();
        ids.add(session.id);
      }
      const { bindings, partial } = await snapshot(context);
      const listed = bindings.filter(({ sessionId }) => ids.has(sessionId));
      checkEqual(listed.length, MANY_SESSIONS, "The number of these sessions in the snapshot");
      checkEqual(partial, false, "partial");
    },
  },
];
