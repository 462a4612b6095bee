const FORMAT_1 = `
  CREATE TABLE approvals (
    channel TEXT NOT NULL,
    sender TEXT NOT NULL,
    approved INTEGER NOT NULL,
    since_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, sender)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE waits (
    channel TEXT NOT NULL,
    scope TEXT NOT NULL,
    from_ms INTEGER NOT NULL,
    until_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, scope)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pr_url TEXT NOT NULL,
    session_id TEXT,
    text TEXT NOT NULL,
    at_ms INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE messages (
    seq INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    id TEXT NOT NULL,
    sent_ms INTEGER NOT NULL,
    message TEXT NOT NULL,
    thread TEXT NOT NULL,
    label TEXT,
    stage TEXT NOT NULL,
    state TEXT NOT NULL AS (stage ->> 'state'),
    reply_key TEXT AS (stage ->> 'replyKey'),
    patience TEXT,
    reason TEXT,
    ended_ms INTEGER,
    UNIQUE (channel, id)
  ) STRICT;
  CREATE INDEX messages_unfinished ON messages (channel, thread, seq) WHERE ended_ms IS NULL;
  CREATE INDEX messages_ended ON messages (channel, ended_ms) WHERE ended_ms IS NOT NULL;
  -- The newest message that each channel has forgotten. Nothing that old may run.
  CREATE TABLE forgotten_messages (channel TEXT PRIMARY KEY, sent_ms INTEGER NOT NULL) STRICT;

  CREATE TABLE threads (
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    session_id TEXT NOT NULL,
    cwd TEXT,
    daemon TEXT,
    prompted INTEGER NOT NULL,
    -- Who began it and under which configured directory, which decide whether a task may adopt it.
    started_by TEXT NOT NULL,
    configured_cwd TEXT,
    -- When its latest turn began.
    used_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, thread),
    UNIQUE (channel, session_id)
  ) STRICT;
  CREATE TABLE held_clients (
    seq INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    client TEXT NOT NULL
  ) STRICT;

  CREATE TABLE outbox (
    seq INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    reply_key TEXT NOT NULL,
    address TEXT NOT NULL,
    kind TEXT NOT NULL,
    label TEXT,
    body TEXT NOT NULL,
    marker_id TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'sending', 'sent', 'dead')),
    plain INTEGER NOT NULL DEFAULT 0,
    -- Set while this part's wait is a rate limit, which then holds for the whole channel.
    limited INTEGER NOT NULL DEFAULT 0,
    patience TEXT,
    reason TEXT,
    url TEXT,
    -- When its send began, or when it ended.
    changed_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX outbox_by_reply ON outbox (channel, reply_key);
  CREATE INDEX outbox_unfinished ON outbox (channel, seq) WHERE state IN ('pending', 'sending');

  CREATE TABLE tasks (
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    owner TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    state TEXT NOT NULL CHECK (state IN ('selected', 'open', 'closed')),
    contact TEXT NOT NULL,
    follows TEXT,
    -- Rises each time that one of the owner's tasks is selected.
    recency INTEGER NOT NULL,
    saved_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, thread),
    UNIQUE (channel, owner, name)
  ) STRICT;
  CREATE UNIQUE INDEX tasks_selected ON tasks (channel, owner) WHERE state = 'selected';
  CREATE INDEX tasks_open ON tasks (channel) WHERE state != 'closed';

  CREATE TABLE permission_requests (
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    request_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    request TEXT NOT NULL,
    UNIQUE (channel, thread, request_id)
  ) STRICT;

  CREATE TABLE session_watches (
    channel TEXT NOT NULL,
    thread TEXT NOT NULL,
    watch TEXT NOT NULL,
    PRIMARY KEY (channel, thread)
  ) STRICT;

  CREATE TABLE gitlab_readings (
    channel TEXT PRIMARY KEY,
    first_ms INTEGER NOT NULL,
    latest_ms INTEGER NOT NULL
  ) STRICT;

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

  CREATE TABLE reactions (
    channel TEXT NOT NULL,
    message_id TEXT NOT NULL,
    node_id TEXT NOT NULL,
    shown INTEGER NOT NULL,
    PRIMARY KEY (channel, message_id)
  ) STRICT, WITHOUT ROWID;
`;

const FORMAT_2 = `
  ALTER TABLE outbox ADD COLUMN chat TEXT;
  ALTER TABLE outbox ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
  -- The card or the file that a part is, as JSON.
  ALTER TABLE outbox ADD COLUMN content TEXT;
  ALTER TABLE outbox ADD COLUMN held_ms INTEGER;
  ALTER TABLE outbox ADD COLUMN unclear_ms INTEGER;
  CREATE TABLE chats (
    channel TEXT NOT NULL,
    chat TEXT NOT NULL,
    message_id TEXT NOT NULL,
    address TEXT NOT NULL,
    seen_ms INTEGER NOT NULL,
    PRIMARY KEY (channel, chat)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE cards (
    channel TEXT NOT NULL,
    id TEXT NOT NULL,
    card TEXT NOT NULL,
    ref TEXT,
    closed_ms INTEGER,
    PRIMARY KEY (channel, id)
  ) STRICT;
  CREATE INDEX cards_by_closing ON cards (channel, closed_ms);
  CREATE TABLE attachments (
    channel TEXT NOT NULL,
    message_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    fault TEXT NOT NULL,
    bytes BLOB,
    PRIMARY KEY (channel, message_id, position)
  ) STRICT;
  CREATE TABLE channel_storage (
    channel TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    expires_ms INTEGER,
    PRIMARY KEY (channel, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX channel_storage_expiring ON channel_storage (expires_ms) WHERE expires_ms IS NOT NULL;

  -- A prompt in several parts: the texts after this one, as JSON, and whether an earlier one has landed.
  ALTER TABLE deliveries ADD COLUMN further TEXT;
  ALTER TABLE deliveries ADD COLUMN is_begun INTEGER NOT NULL DEFAULT 0;

  -- When the forge gave what the baseline holds.
  ALTER TABLE subjects ADD COLUMN seen_ms INTEGER;

  -- What came of its turn, as JSON.
  ALTER TABLE deliveries ADD COLUMN outcome TEXT;

  -- The item or the fix that it tells of, as JSON.
  ALTER TABLE notices ADD COLUMN news TEXT;
  -- How far each way of telling the user has read the notices.
  CREATE TABLE outlets (name TEXT PRIMARY KEY, notice_id INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE attention_items (
    id TEXT PRIMARY KEY,
    seen_ms INTEGER NOT NULL,
    gone_ms INTEGER,
    is_stored INTEGER NOT NULL,
    is_told INTEGER NOT NULL,
    is_dismissed INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
`;

/** Migration N is item N - 1. A released one never changes: add another. */
export const MIGRATIONS = [FORMAT_1, FORMAT_2];
