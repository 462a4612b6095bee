import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { needFeature } from "../steps/features.ts";
import { openSession, tryCreate } from "../steps/session.ts";
import { putToSleep, wake } from "../steps/sleep.ts";
import { openUsedSession } from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import { checkFits } from "../trial/client.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, NotOffered } from "../trial/verdicts.ts";

async function checkRefused(trial: Trial, fields: object, ...outcomes: string[]): Promise<void> {
  answered(checkFits((await tryCreate(trial, fields)).answer), ...outcomes);
}

export const createCases: Case[] = [
  {
    id: "create.thread",
    profile: "sessions",
    rule: 'With sessionScope "thread" every session is a new one.',
    async run(trial) {
      const [first, second] = [await openSession(trial), await openSession(trial, "channel")];
      check(first.id !== second.id, "Both requests got one sessionId.");
    },
  },
  {
    id: "create.outside-workspace",
    profile: "sessions",
    rule: "A directory that is in no workspace gets 400 workspace_mismatch.",
    run: (trial) => checkRefused(trial, { cwd: `/${randomUUID()}` }, "400 workspace_mismatch"),
  },
  {
    id: "create.untrusted",
    profile: "sessions",
    rule: "No session starts in a directory that the daemon was not told to trust.",
    async run(trial) {
      const { workspace, untrustedWorkspace } = trial.daemon();
      // Both of these begin with the workspace's path, and lie outside it.
      const [sibling, upwards] = [
        `${workspace}-other`,
        `${workspace}/../${basename(untrustedWorkspace)}`,
      ];
      mkdirSync(sibling, { recursive: true });
      for (const cwd of [untrustedWorkspace, sibling, upwards]) {
        await checkRefused(trial, { cwd }, "403 untrusted_workspace", "400 workspace_mismatch");
      }
    },
  },
  {
    id: "create.unknown-agent",
    profile: "sessions",
    rule: "An agent that the daemon does not know gets 400 agent_not_found.",
    async run(trial) {
      await needFeature(trial, "agents");
      await checkRefused(trial, { agent: randomUUID() }, "400 agent_not_found");
    },
  },
  {
    id: "create.worktree-without-git",
    profile: "sessions",
    rule: "A worktree of a directory that is no git repository gets 400 worktree_failed.",
    async run(trial) {
      trial.daemon();
      await needFeature(trial, "worktrees");
      await checkRefused(trial, { worktree: {} }, "400 worktree_failed");
    },
  },
  {
    id: "create.limit",
    profile: "sessions",
    rule: "At the limit of live sessions, create and resume get 503, and succeed when there is room.",
    async run(trial) {
      const { maxLiveSessions } = trial.daemon().driver;
      if (!maxLiveSessions) throw new NotOffered("maxLiveSessions in the driver");
      const sleeping = await openUsedSession(trial);
      await putToSleep(trial, sleeping);
      const first = await openSession(trial);
      for (let live = 1; live < maxLiveSessions; live++) await openSession(trial);

      await checkRefused(trial, {}, "503 session_limit_exceeded");
      answered(await sleeping.resume(), "503 session_limit_exceeded");
      accepted(await trial.send("closeSession", { params: first.params }));
      await wake(trial, sleeping);
    },
  },
];
