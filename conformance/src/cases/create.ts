import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, NotOffered } from "../harness/check.ts";
import { checkFits } from "../harness/client.ts";
import { needFeature } from "../steps/daemon.ts";
import { openSession, tryCreate } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import { openUsedSession } from "../steps/turns.ts";

async function checkRefused(
  context: CaseContext,
  fields: object,
  ...outcomes: string[]
): Promise<void> {
  answered(checkFits((await tryCreate(context, fields)).answer), ...outcomes);
}

export const createCases: Case[] = [
  {
    id: "create.thread",
    profile: "sessions",
    rule: 'With sessionScope "thread" every session is a new one.',
    async run(context) {
      const [first, second] = [await openSession(context), await openSession(context, "channel")];
      check(first.id !== second.id, "Both requests got one sessionId.");
    },
  },
  {
    id: "create.outside-workspace",
    profile: "sessions",
    rule: "A directory that is in no workspace gets 400 workspace_mismatch.",
    run: (context) => checkRefused(context, { cwd: `/${randomUUID()}` }, "400 workspace_mismatch"),
  },
  {
    id: "create.untrusted",
    profile: "sessions",
    rule: "No session starts in a directory that the daemon was not told to trust.",
    async run(context) {
      const { workspace, untrustedWorkspace } = context.daemon();
      // Both of these begin with the workspace's path, and lie outside it.
      const [sibling, upwards] = [
        `${workspace}-other`,
        `${workspace}/../${basename(untrustedWorkspace)}`,
      ];
      mkdirSync(sibling, { recursive: true });
      for (const cwd of [untrustedWorkspace, sibling, upwards]) {
        await checkRefused(context, { cwd }, "403 untrusted_workspace", "400 workspace_mismatch");
      }
    },
  },
  {
    id: "create.unknown-agent",
    profile: "sessions",
    rule: "An agent that the daemon does not know gets 400 agent_not_found.",
    async run(context) {
      await needFeature(context, "agents");
      await checkRefused(context, { agent: randomUUID() }, "400 agent_not_found");
    },
  },
  {
    id: "create.worktree-without-git",
    profile: "sessions",
    rule: "A worktree of a directory that is no git repository gets 400 worktree_failed.",
    async run(context) {
      context.daemon();
      await needFeature(context, "worktrees");
      await checkRefused(context, { worktree: {} }, "400 worktree_failed");
    },
  },
  {
    id: "create.limit",
    profile: "sessions",
    rule: "At the limit of live sessions, create and resume get 503, and succeed when there is room.",
    async run(context) {
      const { maxLiveSessions } = context.daemon().driver;
      if (!maxLiveSessions) throw new NotOffered("maxLiveSessions in the driver");
      const sleeping = await openUsedSession(context);
      await putToSleep(context, sleeping);
      const first = await openSession(context);
      for (let live = 1; live < maxLiveSessions; live++) await openSession(context);

      await checkRefused(context, {}, "503 session_limit_exceeded");
      answered(await sleeping.resume(), "503 session_limit_exceeded");
      accepted(await context.send("closeSession", { params: first.params }));
      await wake(context, sleeping);
    },
  },
];
