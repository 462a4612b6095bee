import { randomUUID } from "node:crypto";
import { accepted, answered } from "../harness/answer.ts";
import type { Case, CaseContext } from "../harness/case.ts";
import { check, checkEqual } from "../harness/check.ts";
import { archive, breakCatalog } from "../steps/bindings.ts";
import { restart } from "../steps/daemon.ts";
import { openSession, type Session, unknownSession } from "../steps/session.ts";
import { putToSleep, REVERSIBLE_REFUSALS, wake } from "../steps/sleep.ts";
import { acpAgent, openUsedSession, received, runTurn, seesAgent } from "../steps/turns.ts";

const CONCURRENT_RESUMES = 4;

async function sleepingSession(context: CaseContext): ReturnType<typeof openUsedSession> {
  const session = await openUsedSession(context);
  await putToSleep(context, session);
  return session;
}

async function checkRemembers(
  context: CaseContext,
  session: Session & { firstText: string },
): Promise<void> {
  const sent = await runTurn(context, session);
  if (!seesAgent(context)) return;
  const { history } = await received(context, sent);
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
    async run(context) {
      const session = await sleepingSession(context);
      checkEqual((await wake(context, session)).sessionId, session.id, "The resumed sessionId");
      await checkRemembers(context, session);
    },
  },
  {
    id: "wake.after-kill",
    profile: "core",
    rule: "After the daemon was killed, a resume restores the session's conversation.",
    async run(context) {
      context.daemon();
      const session = await sleepingSession(context);
      await restart(context);
      await wake(context, session);
      await checkRemembers(context, session);
    },
  },
  {
    id: "wake.live",
    profile: "core",
    rule: "A resume of a live session attaches a new client to it.",
    async run(context) {
      const session = await openSession(context);
      checkEqual(accepted(await session.resume()).sessionId, session.id, "The resumed sessionId");
      checkEqual(new Set(session.clients).size, 2, "The number of distinct client ids");
    },
  },
  {
    id: "wake.concurrent",
    profile: "core",
    rule: "Concurrent resumes each succeed or are told to wait, and leave one working session.",
    async run(context) {
      const session = await sleepingSession(context);
      const resumes = Array.from({ length: CONCURRENT_RESUMES }, session.resume);
      for (const answer of await Promise.all(resumes))
        answered(answer, "200", ...REVERSIBLE_REFUSALS);
      if (session.clients.length === 0) await wake(context, session);
      await checkRemembers(context, session);
      await putToSleep(context, session);
    },
  },
  {
    id: "wake.unknown",
    profile: "core",
    rule: "A resume of an unknown session gets 404 session_not_found.",
    async run(context) {
      const call = { params: unknownSession(), body: {} };
      answered(await context.send("restoreSession", call), "404 session_not_found");
    },
  },
  {
    id: "wake.archived",
    profile: "core",
    rule: "A resume of an archived session gets 409 session_archived.",
    async run(context) {
      const session = await openUsedSession(context);
      await archive(context, session);
      answered(await session.resume(), "409 session_archived");
    },
  },
  {
    id: "wake.wrong-directory",
    profile: "core",
    rule: "A resume in a directory that is not the session's workspace is refused, and harms nothing.",
    async run(context) {
      const session = await sleepingSession(context);
      const call = { params: session.params, body: { cwd: `/${randomUUID()}` } };
      answered(
        await context.send("restoreSession", call),
        "400 workspace_mismatch",
        "404 workspace_not_found",
      );
      await wake(context, session);
    },
  },
  {
    id: "wake.never-blank",
    profile: "core",
    rule: "When the agent has lost a session, a resume gets 404. No blank session takes its place.",
    async run(context) {
      context.daemon();
      const session = await sleepingSession(context);
      refuseRestores(context, "missing");
      answered(await session.resume(), "404 session_not_found");
    },
  },
  {
    id: "wake.agent-refuses",
    profile: "core",
    rule: "When the agent cannot restore a session for now, the refusal is a reversible one.",
    async run(context) {
      context.daemon();
      const session = await sleepingSession(context);
      const allow = refuseRestores(context, "locked");
      answered(await session.resume(), ...REVERSIBLE_REFUSALS);
      allow();
      await wake(context, session);
      await checkRemembers(context, session);
    },
  },
  {
    id: "wake.broken-catalog",
    profile: "core",
    rule: "A session that cannot be read for now is never reported as gone.",
    async run(context) {
      context.daemon();
      const session = await sleepingSession(context);
      const heal = await breakCatalog(context);
      answered(
        await session.resume(),
        "200",
        "400 workspace_mismatch",
        "500",
        ...REVERSIBLE_REFUSALS,
      );
      await heal();
      await wake(context, session);
      await checkRemembers(context, session);
    },
  },
];

/** Returns the function that allows them again. */
function refuseRestores(context: CaseContext, refusal: "missing" | "locked"): () => void {
  const agent = acpAgent(context);
  const allow = () => agent.refuseRestore(undefined);
  agent.refuseRestore(refusal);
  const error = refusal === "missing" ? "-32002 (no such session)" : "-32603 (internal error)";
  context.transcript.add({
    about: "agent",
    text: `now answers each restore with the error ${error}`,
  });
  context.afterwards(allow);
  return allow;
}
