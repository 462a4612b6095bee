import type { Database } from "@homeward/base";

/** A prompt that was handed to a terminal, or was about to be. */
export interface Offer {
  /** Its text holds this, and so does the agent's transcript once it has entered. */
  id: string;
  sessionId: string;
  turnId: string;
  /** When it was last handed over. */
  at: number;
  pid: number | undefined;
  /** The size of the agent's transcript before it was first handed over. */
  fromByte: number;
}

/** The checkout in which a pull request was opened, and the branch that it was on. */
export interface PrBranch {
  url: string;
  cwd: string;
  branch: string;
}

/** A conversation in an agent's own program. It holds nothing that was said there. */
export interface Terminal {
  conversationId: string;
  agent: string;
  state: "idle" | "busy" | "closed";
  /** Nothing if the agent has said that it is open, and no hook has said where. */
  pid: number | undefined;
  transcriptPath: string | undefined;
  reportedAt: number;
  offer: Offer | undefined;
  branches: PrBranch[];
  /** The branch on which the user lets events run all the same. Empty for a detached head. */
  releasedOn: string | undefined;
  /** The session's own directory, while it works in a worktree on its pull request's branch. */
  movedFrom: string | undefined;
  /** The processes that had it open before `pid` and have not said that they left, oldest first. */
  others: { pid: number; reportedAt: number }[];
}

export interface TerminalStore {
  find(conversationId: string): Terminal | undefined;
  /** Whether a terminal holds the conversation, as far as is stored. */
  isOpen(conversationId: string): boolean;
  put(terminal: Terminal): void;
  /** Lays the change over what is stored now, which a report may have changed since it was read. */
  update(conversationId: string, change: Partial<Terminal>): void;
  /** One of its `others` left the conversation at this time. */
  dropOther(terminal: Terminal, pid: number | undefined, at: number): void;
  /** Closes the other conversations of this one's process. */
  closeOthers(terminal: Terminal): void;
  /** Those that an event could be for, or that have something of ours to be tidied. */
  watched(): Terminal[];
  /** Those that are no session's, and were last heard of before this time. */
  strayBefore(time: number): Terminal[];
  remove(conversationId: string): void;
}

const ITS_SESSION = "SELECT 1 FROM sessions WHERE agent_session_id = conversation_id";

export function createTerminalStore(database: Database): TerminalStore {
  function select(condition: string, ...values: (string | number)[]): Terminal[] {
    const sql = `SELECT * FROM terminals WHERE ${condition}`;
    return database.all<TerminalRow>(sql, ...values).map(toTerminal);
  }

  function find(conversationId: string): Terminal | undefined {
    return select("conversation_id = ?", conversationId)[0];
  }

  function put(terminal: Terminal): void {
    database.run(
      "INSERT OR REPLACE INTO terminals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      terminal.conversationId,
      terminal.agent,
      terminal.state,
      terminal.pid ?? null,
      terminal.transcriptPath ?? null,
      terminal.reportedAt,
      terminal.offer === undefined ? null : JSON.stringify(terminal.offer),
      JSON.stringify(terminal.branches),
      terminal.releasedOn ?? null,
      terminal.movedFrom ?? null,
      JSON.stringify(terminal.others),
    );
  }

  function dropOther(terminal: Terminal, pid: number | undefined, at: number): void {
    const others = terminal.others.filter((other) => other.pid !== pid || other.reportedAt > at);
    if (others.length < terminal.others.length) put({ ...terminal, others });
  }

  return {
    find,
    put,
    dropOther,
    isOpen(conversationId) {
      const { state = "closed", others = [] } = find(conversationId) ?? {};
      return state !== "closed" || others.length > 0;
    },
    update(conversationId, change) {
      const terminal = find(conversationId);
      if (terminal !== undefined) put({ ...terminal, ...change });
    },
    closeOthers({ conversationId, agent, pid = 0, reportedAt }) {
      const sql = `UPDATE terminals SET state = 'closed', reported_at = ?1 WHERE agent = ?2 AND pid = ?3
                   AND conversation_id != ?4 AND state != 'closed' AND reported_at <= ?1`;
      database.run(sql, reportedAt, agent, pid, conversationId);
      for (const shared of select("others != '[]' AND agent = ?", agent))
        dropOther(shared, pid, reportedAt);
    },
    watched: () =>
      select(`offer IS NOT NULL OR moved_from IS NOT NULL OR EXISTS (${ITS_SESSION} AND NOT archived
        AND (terminals.state != 'closed' OR EXISTS (SELECT 1 FROM bindings
          WHERE session_id = sessions.id AND ifnull(bindings.state, 'open') = 'open')))`),
    strayBefore: (time) =>
      select(`reported_at < ? AND offer IS NULL AND NOT EXISTS (${ITS_SESSION})`, time),
    remove: (conversationId) =>
      void database.run("DELETE FROM terminals WHERE conversation_id = ?", conversationId),
  };
}

interface TerminalRow {
  conversation_id: string;
  agent: string;
  state: Terminal["state"];
  pid: number | null;
  transcript_path: string | null;
  reported_at: number;
  offer: string | null;
  branches: string;
  released_on: string | null;
  moved_from: string | null;
  others: string;
}

function toTerminal(row: TerminalRow): Terminal {
  return {
    conversationId: row.conversation_id,
    agent: row.agent,
    state: row.state,
    pid: row.pid ?? undefined,
    transcriptPath: row.transcript_path ?? undefined,
    reportedAt: row.reported_at,
    offer: row.offer === null ? undefined : JSON.parse(row.offer),
    branches: JSON.parse(row.branches),
    releasedOn: row.released_on ?? undefined,
    movedFrom: row.moved_from ?? undefined,
    others: JSON.parse(row.others),
  };
}
