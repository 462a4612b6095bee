import { isoTime } from "@homeward/base";
import type { AttachmentSchema, CreateSessionRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import { chooseAgent } from "../agents/choose-agent.ts";
import { startAgent, wakeAgent } from "../agents/wake-agent.ts";
import type { Core } from "../core.ts";
import { logFailure } from "../log-failure.ts";
import { Refusal } from "../refusal.ts";
import { checkDirectory } from "../workspaces/check-directory.ts";
import { attachClient } from "./clients.ts";
import { goLive } from "./live-session.ts";
import type { NewSession, Session } from "./session.ts";

type Attachment = z.infer<typeof AttachmentSchema>;
type CreateRequest = z.infer<typeof CreateSessionRequestSchema>;

export async function createSession(core: Core, request: CreateRequest): Promise<Attachment> {
  const agent = chooseAgent(core, request.agent);
  const { workspace, cwd } = await core.workspaces.locate(request.cwd);
  const id = core.newId();
  const workspaceCwd = workspace.cwd;
  const { worktree, sourceType = "default" } = request;
  const place = worktree
    ? await core.hooks.makeDirectory({ sessionId: id, workspaceCwd, worktree })
    : { cwd };
  const session = await begin(core, { id, agent, sourceType, workspaceCwd, ...place });
  await logFailure(core.log, "A new session could not be looked over", () =>
    core.hooks.sessionCreated(session),
  );
  return attach(core, session, false);
}

type Draft = Omit<NewSession, "agentSessionId" | "history" | "title">;

/** The session is stored only once its agent is ready, so a failure or a crash leaves no record. */
async function begin(core: Core, draft: Draft): Promise<Session> {
  const blank: NewSession = { ...draft, agentSessionId: "", history: "none", title: "" };
  try {
    await startAgent(core, draft, async (agent) => {
      blank.agentSessionId = await agent.create();
    });
    return core.sessions.add(blank);
  } catch (error) {
    await core.pool.sleep(draft.id);
    await logFailure(core.log, "The directory of a session that never began was not removed", () =>
      core.hooks.sessionDeleted(blank),
    );
    throw error;
  }
}

export async function resumeSession(
  core: Core,
  sessionId: string,
  cwd: string | undefined,
): Promise<Attachment> {
  await checkWorkspace(core, resumable(core, sessionId), cwd);
  if (core.live.has(sessionId)) return attach(core, resumable(core, sessionId), true);
  try {
    await checkDirectory(core, resumable(core, sessionId));
    // An agent that woke while a person has the conversation would miss what they go on to say.
    const held = await core.hooks.holdReason(resumable(core, sessionId));
    if (held === undefined) await wakeUnlessHeld(core, resumable(core, sessionId));
    return attach(core, resumable(core, sessionId), false);
  } catch (error) {
    if (!core.live.has(sessionId)) core.pool.sleep(sessionId);
    // If the session was archived or deleted meanwhile, that is the better answer.
    resumable(core, sessionId);
    throw error;
  }
}

async function wakeUnlessHeld(core: Core, session: Session): Promise<void> {
  await wakeAgent(core, session, { unlessHeld: true }).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === "session_busy")) throw error;
  });
}

function resumable(core: Core, sessionId: string): Session {
  const session = core.sessions.require(sessionId);
  if (session.archived) {
    throw new Refusal("session_archived", "This session is archived. Unarchive it first.");
  }
  return session;
}

async function checkWorkspace(
  core: Core,
  session: Session,
  cwd: string | undefined,
): Promise<void> {
  if (cwd === undefined || cwd === session.workspaceCwd || cwd === session.cwd) return;
  const canonical = await core.directories.resolve(cwd).catch(() => undefined);
  if (canonical === session.workspaceCwd) return;
  throw new Refusal(
    "workspace_mismatch",
    `This session belongs to the workspace ${session.workspaceCwd}. Send that as cwd, or none.`,
  );
}

function attach(core: Core, session: Session, attached: boolean): Attachment {
  return {
    sessionId: session.id,
    workspaceCwd: session.workspaceCwd,
    clientId: attachClient(core, goLive(core, session.id)),
    attached,
    createdAt: isoTime(session.createdAt),
    hasActivePrompt: session.pendingTurns > 0,
    lastEventId: session.lastEventId,
  };
}
