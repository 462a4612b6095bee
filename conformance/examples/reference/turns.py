"""Live sessions: their clients, their agents, and the threads that run their turns in order."""

from __future__ import annotations

import os
import threading
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Iterator

from agent import SESSION_NOT_FOUND, Agent, AgentError, start_agent
from store import Json, Session, Store, Turn

MOST_ATTEMPTS = 3
WAKE_RETRY_SECONDS = 0.5
NOTICE = "[A restart cut this turn short. Check what was done already, and then go on.]"


class Refusal(Exception):
    """An error answer. Raising it undoes the step's writes."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


@dataclass
class Permission:
    call_id: object  # Of the agent's JSON-RPC request.
    option_ids: list[str]
    turn: Turn


@dataclass
class Live:
    """What a session has in memory. It is live while it has a client or a pending turn."""

    id: str
    clients: set[str] = field(default_factory=set)
    permissions: dict[str, Permission] = field(default_factory=dict)
    agent: Agent | None = None
    waking: threading.Lock = field(default_factory=threading.Lock)
    is_working: bool = False


class Turns:
    def __init__(self, store: Store, agent_command: str) -> None:
        self.store, self.agent_command = store, agent_command
        self.live: dict[str, Live] = {}
        self.changed = threading.Condition()

    @contextmanager
    def step(self) -> Iterator[None]:
        """One lock and one transaction, so no check goes stale before its commit."""
        with self.changed:
            writes = self.store.db.total_changes
            with self.store.db:
                yield
            if self.store.db.total_changes > writes:
                self.changed.notify_all()

    def session(self, id: str) -> Session:
        session = self.store.session(id)
        if session is None:
            raise Refusal(404, "session_not_found", "No session has this id.")
        return session

    def recover(self) -> None:
        """After a restart, pending turns run with no client asking."""
        with self.step():
            for session in self.store.sessions():
                if self.store.pending_turns(session.id):
                    self.advance(self.live.setdefault(session.id, Live(session.id)))

    def advance(self, live: Live) -> None:
        """Within a step: sets the queue going, or lets a session with nothing to do go dormant."""
        if live.is_working or not self.is_current(live):
            return
        if self.store.pending_turns(live.id):
            live.is_working = True
            threading.Thread(target=self.work, args=[live], daemon=True).start()
        elif not live.clients:
            self.close(live.id)

    def close(self, id: str) -> None:
        """Within a step: cancels the pending turns, releases the clients and ends the agent."""
        for turn in self.store.pending_turns(id):
            self.end(turn, "cancelled", {"stopReason": "cancelled"})
        live = self.live.pop(id, None)
        if live and live.agent:
            live.agent.stop()

    def is_current(self, live: Live) -> bool:
        return self.live.get(live.id) is live

    def wake(self, live: Live) -> Agent:
        """Outside any step, since an agent can be slow to start."""
        with live.waking:
            if live.agent and live.agent.is_running():
                return live.agent
            with self.step():
                session = self.session(live.id)
            agent, conversation = self.start(session.cwd, session.conversation, session.has_history)
            with self.step():
                if not self.is_current(live):
                    agent.stop()
                    raise Refusal(409, "session_busy", "The session was closed while it woke.")
                live.agent = agent
                session = self.session(live.id)
                session.conversation = conversation
                self.store.save_session(session)
            return agent

    def start(self, cwd: str, conversation: str | None, has_history: bool) -> tuple[Agent, str]:
        if not os.path.isdir(cwd):
            raise Refusal(503, "workspace_runtime_unavailable", f"{cwd} is missing for now.")
        try:
            return start_agent(self.agent_command, cwd, conversation, may_be_blank=not has_history)
        except (AgentError, OSError) as error:
            if isinstance(error, AgentError) and error.code == SESSION_NOT_FOUND:
                raise Refusal(404, "session_not_found", "The agent has lost this session.")
            raise Refusal(503, "agent_unavailable", f"The agent could not start: {error}")

    def work(self, live: Live) -> None:
        while True:
            with self.step():
                pending = self.store.pending_turns(live.id) if self.is_current(live) else []
                if not pending:
                    live.is_working = False
                    return self.advance(live)
            state, result = self.run(live, pending[0])
            with self.step():
                # A close has cancelled the turn already, and a final state stays final.
                if self.is_current(live) and state != "queued":
                    live.permissions.clear()
                    self.end(pending[0], state, result)

    def run(self, live: Live, turn: Turn) -> tuple[str, Json]:
        """Gives the turn to the agent. Returns the state that it is in afterwards, and its result."""
        if turn.attempts == MOST_ATTEMPTS:
            return "failed", {"error": f"Restarts cut this turn short {MOST_ATTEMPTS} times."}
        try:
            agent = self.wake(live)
        except Refusal as refusal:
            if refusal.status == 404:
                return "failed", {"error": str(refusal)}
            time.sleep(WAKE_RETRY_SECONDS)
            return "queued", {}

        # The intent is stored first: after a crash, a turn that was running may have been sent.
        with self.step():
            if not self.is_current(live):
                return "cancelled", {}
            notice = [{"type": "text", "text": NOTICE}] if turn.attempts > 0 else []
            turn.state, turn.attempts = "running", turn.attempts + 1
            self.store.save_turn(turn)
            conversation = self.session(live.id).conversation

        reply: list[str] = []
        prompt = notice + turn.request["prompt"]
        try:
            answer = agent.request(
                "session/prompt",
                {**turn.request, "sessionId": conversation, "prompt": prompt},
                lambda message: self.hear(live, turn, message, reply),
            )
        except AgentError as error:
            return "failed", {"error": str(error)}
        state = "cancelled" if answer["stopReason"] == "cancelled" else "completed"
        return state, {"stopReason": answer["stopReason"], "resultText": "".join(reply)}

    def hear(self, live: Live, turn: Turn, message: Json, reply: list[str]) -> None:
        params = message["params"]
        with self.step():
            if not self.is_current(live):
                return
            session = self.session(live.id)
            if not session.has_history:
                session.has_history = True
                self.store.save_session(session)
            if message["method"] == "session/update":
                update = params["update"]
                if update["sessionUpdate"] == "agent_message_chunk":
                    reply.append(update["content"].get("text", ""))
                self.store.add_event(live.id, "session_update", {"update": update}, turn)
            elif message["method"] == "session/request_permission":
                request_id, options = str(uuid.uuid4()), params["options"]
                option_ids = [option["optionId"] for option in options]
                live.permissions[request_id] = Permission(message["id"], option_ids, turn)
                data = {"requestId": request_id, "toolCall": params["toolCall"], "options": options}
                self.store.add_event(live.id, "permission_request", data, turn)

    def end(self, turn: Turn, state: str, result: Json) -> None:
        turn.state, turn.result = state, result
        self.store.save_turn(turn)
        if state == "failed":
            self.store.add_event(turn.session, "turn_error", {"message": result["error"]}, turn)
        else:
            data = {"stopReason": result["stopReason"]}
            self.store.add_event(turn.session, "turn_complete", data, turn)
