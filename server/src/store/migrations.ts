/** Times are milliseconds since the epoch. A released migration never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE workspaces (cwd TEXT NOT NULL UNIQUE) STRICT;

  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    agent_session_id TEXT NOT NULL,
    history TEXT NOT NULL,
    source_type TEXT NOT NULL,
    workspace_cwd TEXT NOT NULL,
    cwd TEXT NOT NULL,
    worktree_slug TEXT,
    worktree_branch TEXT,
    title TEXT NOT NULL,
    branch TEXT,
    head TEXT,
    archived INTEGER NOT NULL DEFAULT 0,
    ever_bound INTEGER NOT NULL DEFAULT 0,
    pending_turns INTEGER NOT NULL DEFAULT 0,
    last_event_id INTEGER NOT NULL DEFAULT 0,
    transcript_characters INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    prompted_at INTEGER
  ) STRICT;
  CREATE INDEX sessions_by_agent_session ON sessions (agent_session_id);

  -- No reference to sessions: an agent can outlive its session's record.
  CREATE TABLE agent_processes (
    pid INTEGER NOT NULL,
    start_time TEXT NOT NULL,
    session_id TEXT NOT NULL,
    PRIMARY KEY (pid, start_time)
  ) STRICT, WITHOUT ROWID;

  -- No reference to sessions: a turn that a deletion cancelled can still be asked about.
  CREATE TABLE turns (
    position INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL,
    id TEXT NOT NULL,
    texts TEXT NOT NULL,
    relayed INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    attempts INTEGER NOT NULL DEFAULT 0,
    stop_reason TEXT,
    result_text TEXT,
    error TEXT,
    ended_at INTEGER,
    UNIQUE (session_id, id)
  ) STRICT;
  CREATE INDEX pending_turns ON turns (session_id, state DESC, position) WHERE ended_at IS NULL;
  CREATE INDEX ended_turns ON turns (ended_at) WHERE ended_at IS NOT NULL;

  -- A key with no prompt is void.
  CREATE TABLE idempotency_keys (
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    key TEXT NOT NULL,
    prompt_id TEXT,
    last_event_id INTEGER,
    PRIMARY KEY (session_id, key)
  ) STRICT, WITHOUT ROWID;

  -- end_offset is the session's transcript_characters just after the event.
  CREATE TABLE events (
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    id INTEGER NOT NULL,
    type TEXT NOT NULL,
    prompt_id TEXT,
    at INTEGER NOT NULL,
    end_offset INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (session_id, id)
  ) STRICT;
  CREATE INDEX permission_events ON events (prompt_id)
    WHERE type IN ('permission_request', 'permission_resolved');

  -- key is host/repository#number, or the URL where the provider is not one that we can read.
  CREATE TABLE bindings (
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    key TEXT NOT NULL,
    position INTEGER NOT NULL,
    number INTEGER NOT NULL,
    url TEXT NOT NULL,
    state TEXT,
    source TEXT,
    issues TEXT,
    bound_at INTEGER NOT NULL,
    PRIMARY KEY (session_id, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX bindings_by_pr ON bindings (key);

  -- What a person unbound, which nothing automatic may bind again.
  CREATE TABLE unbindings (
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    key TEXT NOT NULL,
    PRIMARY KEY (session_id, key)
  ) STRICT, WITHOUT ROWID;

  -- When our agent, and any other program, last wrote to the session's conversation.
  CREATE TABLE session_uses (
    session_id TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
    used_here_at INTEGER NOT NULL,
    used_elsewhere_at INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  -- No reference to sessions: a row without one is how a deleted session stays deleted.
  CREATE TABLE sidecar_imports (
    agent_session_id TEXT PRIMARY KEY,
    folder TEXT NOT NULL,
    prs TEXT NOT NULL,
    has_left INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  -- started_at is null while the call waits for a permission.
  CREATE TABLE tool_calls (
    position INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    prompt_id TEXT NOT NULL,
    id TEXT NOT NULL,
    started_at INTEGER,
    ended_at INTEGER,
    input TEXT,
    output TEXT,
    UNIQUE (prompt_id, id)
  ) STRICT;
  CREATE INDEX tool_calls_by_session ON tool_calls (session_id, position);
  CREATE INDEX tool_calls_by_end ON tool_calls (ended_at, started_at);
  `,
  `
  ${["bindings", "unbindings"].map(rekeyOtherForges).join("")}

  ALTER TABLE turns ADD COLUMN cause TEXT;
  ALTER TABLE turns ADD COLUMN retry_at INTEGER;
  ALTER TABLE turns ADD COLUMN started_at INTEGER;
  -- What it used and what it pushed, as JSON.
  ALTER TABLE turns ADD COLUMN usage TEXT;
  ALTER TABLE turns ADD COLUMN pushed TEXT;

  -- When a turn ended whose branch and pull request have not been looked at yet.
  ALTER TABLE sessions ADD COLUMN turn_ended_at INTEGER;
  -- Its conversation took the place of one that the agent lost.
  ALTER TABLE sessions ADD COLUMN begun_afresh INTEGER NOT NULL DEFAULT 0;

  -- Its mode and model, as JSON.
  ALTER TABLE sessions ADD COLUMN settings TEXT;
  -- Why its last turn failed.
  ALTER TABLE sessions ADD COLUMN last_failure TEXT;
  -- Why its agent did not start at the last try.
  ALTER TABLE sessions ADD COLUMN start_failure TEXT;
  -- The idempotency key of the request that made it.
  ALTER TABLE sessions ADD COLUMN start_key TEXT;
  CREATE UNIQUE INDEX sessions_by_start_key ON sessions (start_key) WHERE start_key IS NOT NULL;
  -- How many of its last events are pieces of a message that has not been joined yet.
  ALTER TABLE sessions ADD COLUMN loose_pieces INTEGER NOT NULL DEFAULT 0;
  -- For a joined message, each piece's length, as JSON. The row's id is its last piece's.
  ALTER TABLE events ADD COLUMN pieces TEXT;
  -- It has no prompt: it waits for what the agent left running.
  ALTER TABLE turns ADD COLUMN background INTEGER NOT NULL DEFAULT 0;

  -- name is an agent's or a session's id, by scope. A row outlasts its hold, to count failures.
  CREATE TABLE holds (
    scope TEXT NOT NULL,
    name TEXT NOT NULL,
    cause TEXT NOT NULL,
    message TEXT NOT NULL,
    retry_at INTEGER,
    failures INTEGER NOT NULL,
    last_turn INTEGER NOT NULL,
    PRIMARY KEY (scope, name)
  ) STRICT, WITHOUT ROWID;

  -- Questions to a forge that may bind a session, until they are answered. lookup is JSON.
  CREATE TABLE pending_lookups (
    session_id TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    lookup TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    UNIQUE (session_id, lookup)
  ) STRICT;

  -- A worktree on its way out, as JSON. No reference to sessions: it can outlive its own.
  CREATE TABLE spent_worktrees (session_id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;

  -- A conversation in an agent's own program. No reference to sessions: most never become one.
  -- offer and branches are JSON.
  CREATE TABLE terminals (
    conversation_id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    state TEXT NOT NULL,
    pid INTEGER,
    transcript_path TEXT,
    reported_at INTEGER NOT NULL,
    offer TEXT,
    branches TEXT NOT NULL,
    released_on TEXT,
    moved_from TEXT,
    others TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  `,
];

/** Format 1 kept any link but GitHub's under its path as it was typed. All now have keys alike. */
function rekeyOtherForges(table: string): string {
  const onAone = "key LIKE 'code.alibaba-inc.com/%'";
  const onGitLab = `NOT (${onAone}) AND key NOT LIKE 'gitlab.alibaba-inc.com/%' AND key NOT LIKE '%/api/v_/projects/%'`;
  const noPage = `key LIKE '%github.com/%' OR key LIKE '%/api/v_/repos/%' OR ${onAone}`;
  return `
  UPDATE OR REPLACE ${table} SET key = 'code' || substr(key, 7) WHERE key LIKE 'gitlab.alibaba-inc.com/%'
    AND (key LIKE '%#%' OR key GLOB '*/*/*/pull/[1-9]*' OR key GLOB '*/*/*/codereview/[1-9]*');
  ${rekeyLinks(table, "/codereview/", onAone)}
  ${rekeyLinks(table, "/pull/", onAone)}
  ${rekeyLinks(table, "/-/merge_requests/", onGitLab)}
  ${rekeyLinks(table, "/merge_requests/", onGitLab)}
  ${rekeyLinks(table, "/pulls/", `NOT (${noPage})`)}`;
}

/** `word` stands between the repository and the number. */
function rekeyLinks(table: string, word: string, condition: string): string {
  const repository = `lower(substr(key, 1, instr(key, '${word}') - 1))`;
  const number = `CAST(substr(key, instr(key, '${word}') + ${word.length}) AS INTEGER)`;
  const next = `substr(key, instr(key, '${word}') + ${word.length} + length(${number}), 1)`;
  return `
  UPDATE OR REPLACE ${table}
  SET key = substr(${repository}, iif(key LIKE 'www.%', 5, 1)) || '#' || ${number}
  WHERE key GLOB '*/*/*${word}[1-9]*' AND ${number} BETWEEN 1 AND 999999999
    AND ${next} IN ('', '/', '?') AND ${condition};`;
}
