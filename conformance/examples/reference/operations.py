"""One method for each of the contract's operations. Their requests have been checked already."""

from __future__ import annotations

import hmac
import os
import uuid
from datetime import datetime, timezone
from typing import Iterator

from store import Json, Session, Turn
from turns import Live, Refusal, Turns

MOST_LIVE_SESSIONS = 8
MOST_PENDING_TURNS = 5
MOST_BINDINGS = 10
KEEP_ALIVE_SECONDS = 15
HIDDEN_SOURCES = ("agent", "agent-host")
RELAY_FLAGS = ("qwen.channel.prompt", "qwen.daemon.channelBoundRelay")
RELAY_CREDENTIAL = "qwen.daemon.channelPromptAuthorization"


def now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def is_secret(given: object, secret: str) -> bool:
    return isinstance(given, str) and hmac.compare_digest(given.encode(), secret.encode())


class Operations:
    def __init__(self, turns: Turns, workspace: str, relay_credential: str) -> None:
        self.turns, self.store, self.step = turns, turns.store, turns.step
        self.workspace, self.relay_credential = workspace, relay_credential

    # The core profile.

    def snapshot(self) -> Json:
        # A disk that is not mounted proves nothing about the sessions that work on it.
        if not os.path.isdir(self.workspace):
            return {"bindings": [], "partial": True}
        with self.step():
            sessions = self.store.sessions()
        rows = [
            {
                "sessionId": session.id,
                "workspaceCwd": session.workspace,
                "sourceType": session.source_type,
                "updatedAt": session.updated_at,
                "prs": session.prs,
            }
            for session in sessions
            if session.prs is not None
            and not session.archived
            and session.source_type not in HIDDEN_SOURCES
        ]
        return {"bindings": rows, "partial": False}

    def prompt(
        self, id: str, client: str | None, blocks: list[Json], key: str | None, meta: Json
    ) -> Json:
        flags = [meta.pop(flag, None) is True for flag in RELAY_FLAGS]
        is_relayed = is_secret(meta.pop(RELAY_CREDENTIAL, None), self.relay_credential) and all(flags)
        with self.step():
            session = self.turns.session(id)
            earlier = None if key is None else self.store.admission(id, key)
            if earlier == {}:
                raise Refusal(409, "idempotency_key_voided", "This key was settled. Use a new one.")
            if earlier:
                return earlier
            live = self.live(id)
            self.check_client(id, client)
            if len(self.store.pending_turns(id)) >= MOST_PENDING_TURNS:
                raise Refusal(503, "prompt_queue_full", "Try again when a turn has ended.")

            turn = Turn(str(uuid.uuid4()), id, {"prompt": blocks, "_meta": meta})
            admission = {"promptId": turn.id, "lastEventId": self.store.last_event_id(id)}
            self.store.save_turn(turn)
            if key is not None:
                self.store.use_key(id, key, admission)
            if not is_relayed:
                session.updated_at = now()
                self.store.save_session(session)
            self.turns.advance(live)
        return admission

    def resume(self, id: str, cwd: str | None) -> Json:
        with self.step():
            session = self.turns.session(id)
            if session.archived:
                raise Refusal(409, "session_archived", "This session is archived.")
            if session.workspace != self.workspace:
                raise Refusal(404, "workspace_not_found", "Its workspace is no longer served.")
            if cwd not in (None, session.workspace, session.cwd):
                raise Refusal(400, "workspace_mismatch", "This session has another workspace.")
            attachment = self.attach(session)
            live = self.live(id)
        try:
            self.turns.wake(live)
        except Refusal:
            with self.step():
                live.clients.discard(attachment["clientId"])
                self.turns.advance(live)
            raise
        return attachment

    def detach(self, id: str, client: str | None) -> None:
        with self.step():
            live = self.live(id)
            self.check_client(id, client or "")
            live.clients.discard(client or "")
            self.turns.advance(live)

    # The sessions profile.

    def create(self, cwd: str | None, source_type: str) -> Json:
        cwd = self.workspace if cwd is None else os.path.normpath(cwd)
        if not (cwd + os.sep).startswith(self.workspace + os.sep):
            raise Refusal(400, "workspace_mismatch", "This directory is in no workspace.")
        agent, conversation = self.turns.start(cwd, None, has_history=False)
        session = Session(str(uuid.uuid4()), self.workspace, cwd, source_type, now(), conversation)
        try:
            with self.step():
                self.store.save_session(session)
                attachment = self.attach(session)
                self.live(session.id).agent = agent
        except Refusal:
            agent.stop()
            raise
        return attachment

    def bind(self, id: str, client: str | None, pr: Json) -> Json:
        with self.step():
            session = self.turns.session(id)
            self.check_client(id, client)
            others = [bound for bound in session.prs or [] if bound["url"] != pr["url"]]
            session.updated_at = now()
            return self.set_prs(session, [*others, {**pr, "boundAt": now()}][-MOST_BINDINGS:])

    def unbind(self, id: str, url: str) -> Json:
        """In no profile, but without it no tombstone could be shown."""
        with self.step():
            session = self.turns.session(id)
            if session.prs is None:
                return {"sessionId": id, "prs": []}
            return self.set_prs(session, [bound for bound in session.prs if bound["url"] != url])

    def close(self, id: str) -> None:
        with self.step():
            self.turns.close(self.turns.session(id).id)

    def set_archived(self, ids: list[str], archived: bool) -> Json:
        changed, same = ("archived", "alreadyArchived") if archived else ("unarchived", "alreadyActive")
        result: Json = {changed: [], same: [], "notFound": [], "errors": []}
        with self.step():
            for id in dict.fromkeys(ids):
                session = self.store.session(id)
                if session is None or session.archived == archived:
                    result[same if session else "notFound"].append(id)
                    continue
                self.turns.close(id)
                session.archived = archived
                self.store.save_session(session)
                result[changed].append(id)
        return result

    def delete(self, ids: list[str]) -> Json:
        result: Json = {"removed": [], "notFound": [], "errors": []}
        with self.step():
            for id in dict.fromkeys(ids):
                result["removed" if self.store.session(id) else "notFound"].append(id)
                self.turns.close(id)
                self.store.delete_session(id)
        return result

    def events(self, id: str, after: int | None) -> Iterator[list[Json]]:
        """Batches of events, from now or from an id. An empty one means that all is quiet."""
        with self.step():
            self.turns.session(id)
            last = self.store.last_event_id(id)
            replay = [] if after is None else self.store.events_after(id, after)
        yield [] if after is None else [*replay, {"v": 1, "type": "replay_complete", "data": {}}]
        while True:
            with self.turns.changed:
                self.turns.changed.wait_for(
                    lambda: self.store.last_event_id(id) != last, KEEP_ALIVE_SECONDS
                )
                if self.store.session(id) is None:
                    return
                events, last = self.store.events_after(id, last), self.store.last_event_id(id)
            yield events

    def turn(self, id: str, prompt_id: str) -> Json:
        with self.step():
            turn = self.store.turn(self.turns.session(id).id, prompt_id)
        if turn is None:
            raise Refusal(404, "prompt_not_found", "This session has no such turn.")
        return {"state": turn.state, "started": turn.attempts > 0, **(turn.result or {})}

    def answer_permission(self, id: str, client: str | None, request_id: str, outcome: Json) -> Json:
        with self.step():
            live = self.live(id)
            self.check_client(id, client)
            request = live.permissions.get(request_id)
            if request is None or live.agent is None:
                raise Refusal(404, "permission_not_found", "No such request is waiting.")
            if outcome["outcome"] == "selected" and outcome["optionId"] not in request.option_ids:
                raise Refusal(400, "invalid_option_id", "That option was not offered.")
            del live.permissions[request_id]
            data = {"requestId": request_id, "outcome": outcome}
            self.store.add_event(id, "permission_resolved", data, request.turn)
            live.agent.send({"id": request.call_id, "result": {"outcome": outcome}})
        return {}

    # The durable profile.

    def settle(self, id: str, key: str) -> Json:
        with self.step():
            admission = self.store.admission(self.turns.session(id).id, key)
            if admission is None:
                self.store.use_key(id, key, {})
        if admission:
            return {"outcome": "admitted", "promptId": admission["promptId"]}
        return {"outcome": "voided"}

    # Parts of a step.

    def live(self, id: str) -> Live:
        if id not in self.turns.live:
            raise Refusal(404, "session_not_found", "No live session has this id.")
        return self.turns.live[id]

    def check_client(self, id: str, client: str | None) -> None:
        live = self.turns.live.get(id)
        if client is not None and not (live and client in live.clients):
            raise Refusal(400, "invalid_client_id", "That client is not attached to this session.")

    def attach(self, session: Session) -> Json:
        was_live = session.id in self.turns.live
        if not was_live and len(self.turns.live) >= MOST_LIVE_SESSIONS:
            raise Refusal(503, "session_limit_exceeded", "Too many sessions are live.")
        client = str(uuid.uuid4())
        self.turns.live.setdefault(session.id, Live(session.id)).clients.add(client)
        return {
            "sessionId": session.id,
            "workspaceCwd": session.workspace,
            "clientId": client,
            "attached": was_live,
        }

    def set_prs(self, session: Session, prs: list[Json]) -> Json:
        session.prs = prs
        self.store.save_session(session)
        self.store.add_event(session.id, "session_metadata_updated", {"prs": prs})
        return {"sessionId": session.id, "prs": prs}
