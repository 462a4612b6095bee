import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual, NotOffered } from "../harness/check.ts";
import { checkFits } from "../harness/client.ts";
import { needFeature, restart } from "../steps/daemon.ts";
import { type Session, tryCreate } from "../steps/session.ts";
import { putToSleep, REVERSIBLE_REFUSALS, wake } from "../steps/sleep.ts";
import { acpAgent, openUsedSession, runTurn } from "../steps/turns.ts";

const GONE_WITH_WORKTREE = [
  "409 worktree_marker_missing",
  "409 worktree_reset_interrupted",
  "409 worktree_session_superseded",
  "404",
];

/** Makes the workspace a git repository until the case ends. */
function commitWorkspace(context: CaseContext): void {
  const cwd = context.daemon().workspace;
  context.afterwards(() => rmSync(join(cwd, ".git"), { recursive: true, force: true }));
  // None of the user's settings, and no GIT_DIR that could point at a repository of theirs.
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=conformance", "-c", "user.email=suite@conformance.invalid"];
  execFileSync("git", ["init", "--quiet"], { cwd, env, stdio: "pipe" });
  execFileSync("git", [...author, "commit", "--allow-empty", "-m", "Begin"], {
    cwd,
    env,
    stdio: "pipe",
  });
}

/** Puts a session to sleep after one turn, and returns the directory in which its agent ran. */
async function useAndLeave(context: CaseContext, session: Session): Promise<string> {
  const text = await runTurn(context, session);
  await putToSleep(context, session);
  const prompt = acpAgent(context)
    .prompts()
    .find((one) => one.text.includes(text));
  check(prompt, "The turn did not reach the ACP agent.");
  return prompt.cwd;
}

/** Returns the function that puts it back. */
function moveAway(context: CaseContext, directory: string): () => void {
  const away = `${directory}.away`;
  let isAway = true;
  function putBack(): void {
    if (isAway) renameSync(away, directory);
    isAway = false;
  }
  renameSync(directory, away);
  context.afterwards(putBack);
  return putBack;
}

export const directoryCases: Case[] = [
  {
    id: "directory.workspace-removed",
    profile: "core",
    rule: "A session whose workspace is no longer configured wakes or is gone. It never says to wait.",
    async run(context) {
      const daemon = context.daemon();
      const session = await openUsedSession(context);
      await putToSleep(context, session);
      const other = join(daemon.root, randomUUID());
      mkdirSync(other);
      context.afterwards(() => restart(context));
      await restart(context, "kill", { WORKSPACE: other });
      answered(await session.resume(), "404", "200");
    },
  },
  {
    id: "directory.missing",
    profile: "sessions",
    rule: "While a session's directory is missing, a resume is told to wait. Then it succeeds.",
    async run(context) {
      const cwd = join(context.daemon().workspace, randomUUID());
      mkdirSync(cwd);
      const { answer, session } = await tryCreate(context, { cwd });
      answered(checkFits(answer), "200", "400 workspace_mismatch");
      if (!session) throw new NotOffered("sessions in a folder of a workspace");
      checkEqual(session.cwd, context.daemon().workspace, "The session's workspaceCwd");
      await runTurn(context, session);
      await putToSleep(context, session);
      const putBack = moveAway(context, cwd);
      answered(await session.resume(), ...REVERSIBLE_REFUSALS);
      putBack();
      await wake(context, session);
    },
  },
  {
    id: "directory.worktree-removed",
    profile: "sessions",
    rule: "A session whose worktree was removed is gone for good.",
    async run(context) {
      const { root, workspace } = context.daemon();
      await needFeature(context, "worktrees");
      commitWorkspace(context);
      const { answer, session } = await tryCreate(context, { worktree: {} });
      accepted(checkFits(answer));
      check(session, "The daemon attached to an existing session.");
      const worktree = await useAndLeave(context, session);
      check(worktree !== workspace, "The agent ran in the workspace itself.");
      if (!worktree.startsWith(join(root, "/")))
        throw new NotOffered("worktrees in $DATA_DIR or $WORKSPACE");
      moveAway(context, worktree);
      answered(await session.resume(), ...GONE_WITH_WORKTREE);
    },
  },
];
