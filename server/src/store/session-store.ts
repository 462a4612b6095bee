import type { SQLInputValue } from "node:sqlite";
import type { Clock, Database } from "@homeward/base";
import { type History, type NewSession, type Session, sessionNotFound } from "./session.ts";

export interface SessionStore {
  find(id: string): Session | undefined;
  /** Like `find`, but refuses an unknown id. */
  require(id: string): Session;
  /** Our record of an agent's conversation, whether we began it or not. */
  findByConversation(agentSessionId: string): Session | undefined;
  findByStartKey(key: string): Session | undefined;
  /** All of them, oldest first, archived and hidden ones too. */
  list(): Session[];
  /** Those with a worktree of ours whose path does not begin with `prefix`. */
  worktreesOutside(prefix: string): Session[];
  /** A session that was begun elsewhere brings the time of its last activity. */
  add(session: NewSession, updatedAt?: number): Session;
  /** Notes activity, now or at a time that another source reports. It never goes backwards. */
  touch(id: string, updatedAt?: number): void;
  /** Notes a prompt that the user typed, which is activity. */
  notePrompt(id: string): void;
  setCwd(id: string, cwd: string): void;
  setTitle(id: string, title: string): void;
  setSettings(id: string, settings: Session["settings"]): void;
  setStartFailure(id: string, failure: string | undefined): void;
  setAgentSession(id: string, agentSessionId: string): void;
  noteHistory(id: string, history: Exclude<History, "none">): void;
  setCheckout(id: string, checkout: Pick<Session, "branch" | "head">): void;
  /** Sets `turnEndedAt`, or clears it. */
  setTurnEnded(id: string, at: number | undefined): void;
  /** The sessions that have a `turnEndedAt`. */
  withTurnEnded(): string[];
  /** Lets a blank conversation take the place of the lost one. */
  beginAfresh(id: string): void;
  setArchived(id: string, archived: boolean): void;
  /** Its keys, transcript and bindings go with it. */
  remove(id: string): void;
}

export function createSessionStore(
  database: Database,
  clock: Clock,
  changed: (sessionId: string) => void,
): SessionStore {
  let latest: { id: string; at: number } | undefined;

  /** Events go to the most recently active session, so a clock that is set back must not reorder. */
  function activityTime(id: string): number {
    latest ??= database.get<{ id: string; at: number }>(
      "SELECT id, updated_at AS at FROM sessions ORDER BY updated_at DESC LIMIT 1",
    );
    const earliest = latest === undefined ? 0 : latest.at + (latest.id === id ? 0 : 1);
    latest = { id, at: Math.max(clock.now(), earliest) };
    return latest.at;
  }

  function update(id: string, sql: string, ...values: SQLInputValue[]): void {
    database.run(sql, ...values, id);
    changed(id);
  }

  function find(id: string): Session | undefined {
    const row = database.get<SessionRow>("SELECT * FROM sessions WHERE id = ?", id);
    return row && toSession(row);
  }

  function require(id: string): Session {
    const session = find(id);
    if (session === undefined) throw sessionNotFound();
    return session;
  }

  function add(session: NewSession, updatedAt?: number): Session {
    database.run(
      `INSERT INTO sessions (id, agent, agent_session_id, history, source_type, workspace_cwd, cwd,
         worktree_slug, worktree_branch, title, settings, start_key, created_at, updated_at)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      session.id,
      session.agent,
      session.agentSessionId,
      session.history,
      session.sourceType,
      session.workspaceCwd,
      session.cwd,
      session.worktree?.slug ?? null,
      session.worktree?.branch ?? null,
      session.title,
      JSON.stringify(session.settings) ?? null,
      session.startKey ?? null,
      Math.floor(updatedAt ?? clock.now()),
      Math.floor(updatedAt ?? activityTime(session.id)),
    );
    changed(session.id);
    return require(session.id);
  }

  return {
    find,
    require,
    add,
    findByConversation(agentSessionId) {
      const sql = "SELECT * FROM sessions WHERE agent_session_id = ? ORDER BY rowid";
      const row = database.get<SessionRow>(sql, agentSessionId);
      return row ? toSession(row) : find(agentSessionId);
    },
    findByStartKey(key) {
      const row = database.get<SessionRow>("SELECT * FROM sessions WHERE start_key = ?", key);
      return row && toSession(row);
    },
    list: () => database.all<SessionRow>("SELECT * FROM sessions ORDER BY rowid").map(toSession),
    worktreesOutside(prefix) {
      const sql = "SELECT * FROM sessions WHERE worktree_slug IS NOT NULL AND instr(cwd, ?) != 1";
      return database.all<SessionRow>(sql, prefix).map(toSession);
    },
    setCwd: (id, cwd) => update(id, "UPDATE sessions SET cwd = ? WHERE id = ?", cwd),
    touch(id, updatedAt = activityTime(id)) {
      const sql = "UPDATE sessions SET updated_at = max(updated_at, ?) WHERE id = ?";
      update(id, sql, Math.floor(updatedAt));
    },
    notePrompt(id) {
      const sql =
        "UPDATE sessions SET updated_at = max(updated_at, ?), prompted_at = ? WHERE id = ?";
      update(id, sql, activityTime(id), clock.now());
    },
    setTitle: (id, title) => update(id, "UPDATE sessions SET title = ? WHERE id = ?", title),
    setSettings(id, settings) {
      const json = JSON.stringify(settings);
      if (json === undefined || json === JSON.stringify(find(id)?.settings)) return;
      update(id, "UPDATE sessions SET settings = ? WHERE id = ?", json);
    },
    setStartFailure(id, failure) {
      const session = find(id);
      if (session === undefined || failure === session.startFailure) return;
      update(id, "UPDATE sessions SET start_failure = ? WHERE id = ?", failure ?? null);
    },
    setAgentSession: (id, agentSessionId) =>
      update(id, "UPDATE sessions SET agent_session_id = ? WHERE id = ?", agentSessionId),
    noteHistory: (id, history) =>
      update(id, "UPDATE sessions SET history = ? WHERE history != 'kept' AND id = ?", history),
    setCheckout(id, { branch, head }) {
      const sql = "UPDATE sessions SET branch = ?, head = ? WHERE id = ?";
      update(id, sql, branch ?? null, head ?? null);
    },
    setTurnEnded: (id, at) =>
      update(id, "UPDATE sessions SET turn_ended_at = ? WHERE id = ?", at ?? null),
    withTurnEnded: () =>
      database
        .all<{ id: string }>("SELECT id FROM sessions WHERE turn_ended_at IS NOT NULL")
        .map(({ id }) => id),
    beginAfresh: (id) =>
      update(id, "UPDATE sessions SET history = 'none', begun_afresh = 1 WHERE id = ?"),
    setArchived: (id, archived) =>
      update(id, "UPDATE sessions SET archived = ? WHERE id = ?", Number(archived)),
    remove: (id) => update(id, "DELETE FROM sessions WHERE id = ?"),
  };
}

interface SessionRow {
  id: string;
  agent: string;
  agent_session_id: string;
  history: History;
  source_type: string;
  workspace_cwd: string;
  cwd: string;
  worktree_slug: string | null;
  worktree_branch: string | null;
  title: string;
  settings: string | null;
  branch: string | null;
  head: string | null;
  archived: number;
  ever_bound: number;
  pending_turns: number;
  last_event_id: number;
  created_at: number;
  updated_at: number;
  prompted_at: number | null;
  turn_ended_at: number | null;
  begun_afresh: number;
  start_failure: string | null;
  last_failure: string | null;
}

function toSession(row: SessionRow): Session {
  const { worktree_slug: slug, worktree_branch: branch } = row;
  return {
    id: row.id,
    agent: row.agent,
    agentSessionId: row.agent_session_id,
    history: row.history,
    sourceType: row.source_type,
    workspaceCwd: row.workspace_cwd,
    cwd: row.cwd,
    worktree: slug === null || branch === null ? undefined : { slug, branch },
    title: row.title,
    settings: row.settings === null ? undefined : JSON.parse(row.settings),
    branch: row.branch ?? undefined,
    head: row.head ?? undefined,
    archived: row.archived === 1,
    everBound: row.ever_bound === 1,
    pendingTurns: row.pending_turns,
    lastEventId: row.last_event_id,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
    promptedAt: row.prompted_at ?? undefined,
    turnEndedAt: row.turn_ended_at ?? undefined,
    begunAfresh: row.begun_afresh === 1,
    startFailure: row.start_failure ?? undefined,
    lastFailure: row.last_failure ?? undefined,
  };
}
