"""All that survives a crash. The caller holds the lock, and makes each step one transaction."""

from __future__ import annotations

import json
import sqlite3
from dataclasses import astuple, dataclass
from typing import Any

Json = dict[str, Any]

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;  -- A 202 follows a synced commit.
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS sessions (
  id TEXT PRIMARY KEY, workspace, cwd, source_type, updated_at,
  conversation, has_history, archived, prs JSON);
CREATE TABLE IF NOT EXISTS turns (
  id TEXT PRIMARY KEY, session REFERENCES sessions ON DELETE CASCADE,
  request JSON, state, attempts, result JSON);
CREATE TABLE IF NOT EXISTS keys (
  session REFERENCES sessions ON DELETE CASCADE, key, admission JSON, PRIMARY KEY (session, key));
CREATE TABLE IF NOT EXISTS events (
  id INTEGER PRIMARY KEY AUTOINCREMENT, session REFERENCES sessions ON DELETE CASCADE, event JSON);
CREATE INDEX IF NOT EXISTS turns_by_session ON turns (session);
CREATE INDEX IF NOT EXISTS events_by_session ON events (session);
"""

sqlite3.register_adapter(dict, json.dumps)
sqlite3.register_adapter(list, json.dumps)
sqlite3.register_converter("JSON", json.loads)


@dataclass
class Session:
    id: str
    workspace: str
    cwd: str
    source_type: str
    updated_at: str
    conversation: str  # The agent's own id for it.
    has_history: bool = False
    archived: bool = False
    prs: list[Json] | None = None  # None until the first binding. An empty list is a tombstone.


@dataclass
class Turn:
    id: str
    session: str
    request: Json  # The `prompt` and `_meta` that the agent gets.
    state: str = "queued"
    attempts: int = 0
    result: Json | None = None


class Store:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(
            path, check_same_thread=False, detect_types=sqlite3.PARSE_DECLTYPES
        )
        self.db.executescript(SCHEMA)

    def sessions(self) -> list[Session]:
        return [Session(*row) for row in self.db.execute("SELECT * FROM sessions ORDER BY rowid")]

    def session(self, id: str) -> Session | None:
        row = self.db.execute("SELECT * FROM sessions WHERE id = ?", [id]).fetchone()
        return Session(*row) if row else None

    def save_session(self, session: Session) -> None:
        self.db.execute(
            """INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
               updated_at = excluded.updated_at, conversation = excluded.conversation,
               has_history = excluded.has_history, archived = excluded.archived, prs = excluded.prs""",
            astuple(session),
        )

    def delete_session(self, id: str) -> None:
        self.db.execute("DELETE FROM sessions WHERE id = ?", [id])

    def turn(self, session: str, id: str) -> Turn | None:
        sql = "SELECT * FROM turns WHERE session = ? AND id = ?"
        row = self.db.execute(sql, [session, id]).fetchone()
        return Turn(*row) if row else None

    def pending_turns(self, session: str) -> list[Turn]:
        sql = "SELECT * FROM turns WHERE session = ? AND state IN ('queued', 'running') ORDER BY rowid"
        return [Turn(*row) for row in self.db.execute(sql, [session])]

    def save_turn(self, turn: Turn) -> None:
        self.db.execute(
            """INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
               state = excluded.state, attempts = excluded.attempts, result = excluded.result""",
            astuple(turn),
        )

    def admission(self, session: str, key: str) -> Json | None:
        """None for a key that is unused, and {} for one that is void."""
        sql = "SELECT admission FROM keys WHERE session = ? AND key = ?"
        row = self.db.execute(sql, [session, key]).fetchone()
        return row[0] if row else None

    def use_key(self, session: str, key: str, admission: Json) -> None:
        self.db.execute("INSERT INTO keys VALUES (?, ?, ?)", [session, key, admission])

    def add_event(self, session: str, type: str, data: Json, turn: Turn | None = None) -> None:
        event = {"v": 1, "type": type, "data": data, **({"promptId": turn.id} if turn else {})}
        self.db.execute("INSERT INTO events (session, event) VALUES (?, ?)", [session, event])

    def events_after(self, session: str, id: int) -> list[Json]:
        sql = "SELECT id, event FROM events WHERE session = ? AND id > ? ORDER BY id"
        return [{"id": id, **event} for id, event in self.db.execute(sql, [session, id])]

    def last_event_id(self, session: str) -> int:
        sql = "SELECT max(id) FROM events WHERE session = ?"
        return int(self.db.execute(sql, [session]).fetchone()[0] or 0)
