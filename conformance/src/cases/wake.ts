import { randomUUID } from "node:crypto";
import { archive, breakCatalog } from "../steps/bindings.ts";
import { restart } from "../steps/restart.ts";
import { openSession, type Session, unknownSession } from "../steps/session.ts";
import { putToSleep, REVERSIBLE_REFUSALS, wake } from "../steps/sleep.ts";
import { acpAgent, openUsedSession, received, runTurn, seesAgent } from "../steps/turns.ts";
import { accepted, answered } from "../trial/answer.ts";
import type { Case, Trial } from "../trial/trial.ts";
import { check, checkEqual } from "../trial/verdicts.ts";

const CONCURRENT_RESUMES = 4;

async function sleepingSession(trial: Trial): ReturnType<typeof openUsedSession> {
  const session = await openUsedSession(trial);
  await putToSleep(trial, session);
  return session;
}

async function checkRemembers(
  trial: Trial,
  session: Session & { firstText: string },
): Promise<void> {
  const sent = await runTurn(trial, session);
  if (!seesAgent(trial)) return;
  const { history } = await received(trial, sent);
  check(
    history.some((text) => text.includes(session.firstText)),
    "The session woke without its earlier conversation.",
  );
}

export const wakeCases: Case[] = [
  {
    id: "wake.dormant",
    profile: "core",
    rule: "A dormant session answers a prompt with 404, and a resume restores its conversation.",
    async run(trial) {
      const session = await sleepingSession(trial);
      checkEqual((await wake(trial, session)).sessionId, session.id, "The resumed sessionId");
      await checkRemembers(trial, session);
    },
  },
  {
    id: "wake.after-kill",
    profile: "core",
    rule: "After the daemon was killed, a resume restores the session's conversation.",
    async run(trial) {
      trial.daemon();
      const session = await sleepingSession(trial);
      await restart(trial);
      await wake(trial, session);
      await checkRemembers(trial, session);
    },
  },
  {
    id: "wake.live",
    profile: "core",
    rule: "A resume of a live session attaches a new client to it.",
    async run(trial) {
      const session = await openSession(trial);
      checkEqual(accepted(await session.resume()).sessionId, session.id, "The resumed sessionId");
      checkEqual(new Set(session.clients).size, 2, "The number of distinct client ids");
    },
  },
  {
    id: "wake.concurrent",
    profile: "core",
    rule: "Concurrent resumes each succeed or are told to wait, and leave one working session.",
    async run(trial) {
      const session = await sleepingSession(trial);
      const resumes = Array.from({ length: CONCURRENT_RESUMES }, session.resume);
      for (const answer of await Promise.all(resumes))
        answered(answer, "200", ...REVERSIBLE_REFUSALS);
      if (session.clients.length === 0) await wake(trial, session);
      await checkRemembers(trial, session);
      await putToSleep(trial, session);
    },
  },
  {
    id: "wake.unknown",
    profile: "core",
    rule: "A resume of an unknown session gets 404 session_not_found.",
    async run(trial) {
      const call = { params: unknownSession(), body: {} };
      answered(await trial.send("restoreSession", call), "404 session_not_found");
    },
  },
  {
    id: "wake.archived",
    profile: "core",
    rule: "A resume of an archived session gets 409 session_archived.",
    async run(trial) {
      const session = await openUsedSession(trial);
      await archive(trial, session);
      answered(await session.resume(), "409 session_archived");
    },
  },
  {
    id: "wake.wrong-directory",
    profile: "core",
    rule: "A resume in a directory that is not the session's workspace is refused, and harms nothing.",
    async run(trial) {
      const session = await sleepingSession(trial);
      const call = { params: session.params, body: { cwd: `/${randomUUID()}` } };
      answered(
        await trial.send("restoreSession", call),
        "400 workspace_mismatch",
        "404 workspace_not_found",
      );
      await wake(trial, session);
    },
  },
  {
    id: "wake.never-blank",
    profile: "core",
    rule: "When the agent has lost a session, a resume gets 404. No blank session takes its place.",
    async run(trial) {
      trial.daemon();
      const session = await sleepingSession(trial);
      refuseRestores(trial, "missing");
      answered(await session.resume(), "404 session_not_found");
    },
  },
  {
    id: "wake.agent-refuses",
    profile: "core",
    rule: "When the agent cannot restore a session for now, the refusal is a reversible one.",
    async run(trial) {
      trial.daemon();
      const session = await sleepingSession(trial);
      const allow = refuseRestores(trial, "locked");
      answered(await session.resume(), ...REVERSIBLE_REFUSALS);
      allow();
      await wake(trial, session);
      await checkRemembers(trial, session);
    },
  },
  {
    id: "wake.broken-catalog",
    profile: "core",
    rule: "A session that cannot be read for now is never reported as gone.",
    async run(trial) {
      trial.daemon();
      const session = await sleepingSession(trial);
      const heal = await breakCatalog(trial);
      answered(
        await session.resume(),
        "200",
        "400 workspace_mismatch",
        "500",
        ...REVERSIBLE_REFUSALS,
      );
      await heal();
      await wake(trial, session);
      await checkRemembers(trial, session);
    },
  },
];

/** Returns the function that allows them again. */
function refuseRestores(trial: Trial, refusal: "missing" | "locked"): () => void {
  const agent = acpAgent(trial);
  const allow = () => agent.refuseRestore(undefined);
  agent.refuseRestore(refusal);
  const error = refusal === "missing" ? "-32002 (no such session)" : "-32603 (internal error)";
  trial.transcript.add({
    about: "agent",
    text: `now answers each restore with the error ${error}`,
  });
  trial.afterwards(allow);
  return allow;
}
