export const INBOX_TABLES = `
  -- Pull requests and issues. "details" is a Subject; "baseline" and "start" are the watch's.
  CREATE TABLE subjects (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    node_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    details TEXT NOT NULL,
    baseline TEXT,
    start TEXT,
    unreadable TEXT,
    paused TEXT,
    auto_wakes INTEGER NOT NULL DEFAULT 0,
    prompted_mark_ms INTEGER NOT NULL DEFAULT 0,
    UNIQUE (channel, node_id)
  ) STRICT;
  CREATE INDEX subjects_by_number ON subjects (number);

  -- The names under which sessions bound pull requests. After a rename, a subject has several.
  CREATE TABLE watches (
    channel TEXT NOT NULL,
    number INTEGER NOT NULL,
    repository TEXT NOT NULL,
    subject_id INTEGER REFERENCES subjects ON DELETE CASCADE,
    since_ms INTEGER NOT NULL,
    quiet INTEGER NOT NULL,
    newest_binding_ms INTEGER,
    ended_ms INTEGER,
    missing TEXT,
    PRIMARY KEY (channel, number, repository)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX watches_by_subject ON watches (subject_id);

  -- One prompt. "pending" may have landed; "running" is admitted; "public" is the channel core's.
  CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    state TEXT NOT NULL,
    key TEXT NOT NULL,
    daemon_url TEXT,
    session_id TEXT,
    cwd TEXT,
    text TEXT,
    effect TEXT,
    prompt_id TEXT,
    at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX deliveries_by_state ON deliveries (channel, state);
  CREATE INDEX deliveries_by_time ON deliveries (channel, at_ms);

  CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL,
    key TEXT NOT NULL,
    subject_id INTEGER NOT NULL REFERENCES subjects,
    kind TEXT NOT NULL,
    content TEXT NOT NULL,
    topic TEXT,
    written_ms INTEGER,
    watched INTEGER NOT NULL,
    public_lane TEXT,
    state TEXT NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT,
    generation INTEGER NOT NULL DEFAULT 1,
    voided_keys INTEGER NOT NULL DEFAULT 0,
    patience TEXT,
    delivery_id INTEGER REFERENCES deliveries ON DELETE SET NULL,
    detected_ms INTEGER NOT NULL,
    queued_ms INTEGER NOT NULL,
    updated_ms INTEGER NOT NULL,
    UNIQUE (channel, key)
  ) STRICT;
  CREATE INDEX events_by_state ON events (state, channel);
  CREATE INDEX events_by_subject ON events (subject_id);
  CREATE INDEX events_by_delivery ON events (delivery_id);

  -- What is said once, such as one head's failure. No event: it stood before a quiet first look.
  CREATE TABLE topics (
    subject_id INTEGER NOT NULL REFERENCES subjects ON DELETE CASCADE,
    topic TEXT NOT NULL,
    event_id INTEGER,
    PRIMARY KEY (subject_id, topic)
  ) STRICT, WITHOUT ROWID;

  -- Times that a channel must remember, by name.
  CREATE TABLE marks (
    channel TEXT NOT NULL,
    name TEXT NOT NULL,
    time_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, name)
  ) STRICT, WITHOUT ROWID;
`;
