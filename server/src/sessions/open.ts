import { isoTime, type Log } from "@homeward/base";
import type { AttachmentSchema, CreateSessionRequestSchema } from "@homeward/openapi";
import type { z } from "zod";
import type { AgentPool } from "../agents/pool.ts";
import type { AgentRoster } from "../agents/roster.ts";
import type { AutoBinder } from "../bindings/auto-binder.ts";
import type { CheckoutGuard } from "../checkout/guard.ts";
import type { Workspaces } from "../checkout/workspaces.ts";
import type { Worktrees } from "../checkout/worktrees.ts";
import { logFailure } from "../log-failure.ts";
import { Refusal } from "../refusal.ts";
import { type NewSession, type Session, sessionArchived } from "../store/session.ts";
import type { SessionStore } from "../store/session-store.ts";
import type { Clients } from "../turns/clients.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import type { TerminalHost } from "../turns/queue.ts";
import type { Waker } from "../turns/waker.ts";

type Attachment = z.infer<typeof AttachmentSchema>;
type CreateRequest = z.infer<typeof CreateSessionRequestSchema>;

type Draft = Omit<NewSession, "agentSessionId" | "history" | "title">;

/** `create` and `resume` attach a new client, which keeps the session live. */
export interface SessionOpener {
  /** A worktree can take minutes. If the caller hangs up, the work stops and nothing is left. */
  create(request: CreateRequest, hungUp: AbortSignal): Promise<Attachment>;
  resume(sessionId: string, cwd: string | undefined): Promise<Attachment>;
  /** Undoes the `create` that had this key, as far as nobody has used what it made. */
  abandon(key: string): Promise<void>;
}

interface SessionOpenerOptions {
  sessions: SessionStore;
  roster: AgentRoster;
  workspaces: Workspaces;
  worktrees: Worktrees;
  checkout: CheckoutGuard;
  binder: AutoBinder;
  pool: AgentPool;
  waker: Waker;
  terminals: TerminalHost;
  lives: LiveSessions;
  clients: Clients;
  remove: (session: Session) => Promise<void>;
  newId: () => string;
  log: Log;
}

export function createSessionOpener(options: SessionOpenerOptions): SessionOpener {
  const {
    sessions,
    roster,
    workspaces,
    worktrees,
    checkout,
    binder,
    pool,
    waker,
    terminals,
    lives,
    clients,
    remove,
    newId,
    log,
  } = options;

  /** By idempotency key. */
  const starts = new Map<string, Promise<unknown>>();
  /** The workspace that each key's start has added. */
  const newlyTrusted = new Map<string, string>();

  async function create(request: CreateRequest, hungUp: AbortSignal): Promise<Attachment> {
    const key = request.idempotencyKey;
    if (key === undefined) return start(request, hungUp);
    while (starts.has(key)) await starts.get(key);
    const made = sessions.findByStartKey(key);
    if (made !== undefined) return resume(made.id, undefined);
    const attachment = start(request, hungUp).finally(() => starts.delete(key));
    starts.set(key, Promise.allSettled([attachment]));
    return attachment;
  }

  async function start(request: CreateRequest, hungUp: AbortSignal): Promise<Attachment> {
    const agent = roster.choose(request.agent);
    const { workspaceCwd, cwd } = await workspaces.consider(request);
    const id = newId();
    const { worktree, sourceType = "default", idempotencyKey: startKey } = request;
    const made =
      worktree && (await worktrees.make({ sessionId: id, workspaceCwd, worktree, signal: hungUp }));
    const place = { cwd: made?.cwd ?? cwd, worktree: made?.worktree };
    const settings = { chosen: { mode: request.mode, model: request.model } };
    const draft = { id, agent, sourceType, workspaceCwd, settings, startKey, ...place };
    const session = await begin(draft, hungUp).catch(async (error: unknown) => {
      if (made) await worktrees.discard(made);
      throw error;
    });
    const isNewPlace = request.trust === true && workspaces.find(workspaceCwd) === undefined;
    try {
      // At once, since a session whose workspace is unknown cannot be woken.
      if (isNewPlace) await workspaces.register(workspaceCwd);
      await lookOver(session);
      checkAwaited(hungUp);
    } catch (error) {
      await remove(session);
      if (isNewPlace) await distrustIfUnused(workspaceCwd);
      throw error;
    }
    if (isNewPlace && startKey !== undefined) newlyTrusted.set(startKey, workspaceCwd);
    return attach(session, false);
  }

  async function lookOver(session: Session): Promise<void> {
    await logFailure(log, "A new session could not be looked over", async () => {
      checkout.noteOwnUse(session);
      await checkout.noteBranch(session);
      await binder.sessionCreated(session);
    });
  }

  async function abandon(key: string): Promise<void> {
    while (starts.has(key)) await starts.get(key);
    const made = sessions.findByStartKey(key);
    if (made !== undefined && isUnused(made)) await remove(made);
    const cwd = newlyTrusted.get(key);
    newlyTrusted.delete(key);
    if (cwd !== undefined) await distrustIfUnused(cwd);
  }

  async function distrustIfUnused(cwd: string): Promise<void> {
    const isUsed = sessions.list().some(({ workspaceCwd }) => workspaceCwd === cwd);
    if (!isUsed && workspaces.find(cwd) !== undefined) await workspaces.remove(cwd, sessions);
  }

  /** The session is stored only once its agent is ready, so a failure or a crash leaves no record. */
  async function begin(draft: Draft, hungUp: AbortSignal): Promise<Session> {
    checkAwaited(hungUp);
    const blank: NewSession = { ...draft, agentSessionId: "", history: "none", title: "" };
    const endAgent = (): Promise<void> => pool.sleep(draft.id);
    hungUp.addEventListener("abort", endAgent);
    try {
      await waker.start(draft, async (agent) => {
        blank.agentSessionId = await agent.create();
        blank.settings = agent.settings?.() ?? draft.settings;
      });
      return sessions.add(blank);
    } catch (error) {
      await endAgent();
      throw error;
    } finally {
      hungUp.removeEventListener("abort", endAgent);
    }
  }

  async function resume(sessionId: string, cwd: string | undefined): Promise<Attachment> {
    await checkWorkspace(resumable(sessionId), cwd);
    if (lives.has(sessionId)) return attach(resumable(sessionId), true);
    try {
      await workspaces.checkDirectory(resumable(sessionId));
      // An agent that woke while a person has the conversation would miss what they go on to say.
      const held = await checkout.holdReason(resumable(sessionId));
      // Who runs a terminal's turn, and in which directory, is settled when the turn is due.
      const isHooked = terminals.knows(resumable(sessionId));
      if (held === undefined && !isHooked) await wakeUnlessHeld(resumable(sessionId));
      return attach(resumable(sessionId), false);
    } catch (error) {
      if (!lives.has(sessionId)) pool.sleep(sessionId);
      // If the session was archived or deleted meanwhile, that is the better answer.
      resumable(sessionId);
      throw error;
    }
  }

  async function wakeUnlessHeld(session: Session): Promise<void> {
    await waker.wake(session, { unlessHeld: true }).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === "session_busy")) throw error;
    });
  }

  function resumable(sessionId: string): Session {
    const session = sessions.require(sessionId);
    if (session.archived) throw sessionArchived();
    return session;
  }

  async function checkWorkspace(session: Session, cwd: string | undefined): Promise<void> {
    if (cwd === undefined || cwd === session.workspaceCwd || cwd === session.cwd) return;
    if (await workspaces.isSame(session.workspaceCwd, cwd)) return;
    throw new Refusal(
      "workspace_mismatch",
      `This session belongs to the workspace ${session.workspaceCwd}. Send that as cwd, or none.`,
    );
  }

  function attach(session: Session, attached: boolean): Attachment {
    return {
      sessionId: session.id,
      workspaceCwd: session.workspaceCwd,
      clientId: clients.attach(session.id),
      attached,
      createdAt: isoTime(session.createdAt),
      hasActivePrompt: session.pendingTurns > 0,
      lastEventId: session.lastEventId,
    };
  }

  return { create, resume, abandon };
}

function isUnused({ title, history, pendingTurns }: Session): boolean {
  return title === "" && history === "none" && pendingTurns === 0;
}

function checkAwaited(hungUp: AbortSignal): void {
  if (hungUp.aborted) throw new Refusal("invalid_request", "Nobody waited for the session.");
}
