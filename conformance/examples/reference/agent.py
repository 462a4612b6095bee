"""One coding agent: a process that speaks ACP, which is JSON-RPC with one message on each line."""

from __future__ import annotations

import json
import subprocess
import threading
from contextlib import suppress
from typing import Callable

from store import Json

SESSION_NOT_FOUND = -32002
EXIT_GRACE_SECONDS = 2


class AgentError(Exception):
    def __init__(self, message: str, code: int | None = None) -> None:
        super().__init__(message)
        self.code = code


class Agent:
    """Takes one request at a time. Only `send` and `stop` may be called meanwhile."""

    def __init__(self, command: str, cwd: str) -> None:
        self.process = subprocess.Popen(
            [command], cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.writing = threading.Lock()
        self.requests = 0

    def request(
        self, method: str, params: Json, hear: Callable[[Json], None] = lambda message: None
    ) -> Json:
        """Waits for the result. What the agent says or asks before that goes to `hear`."""
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        for line in self.output:
            message = json.loads(line)
            if "method" in message:
                hear(message)
            elif "error" in message:
                raise AgentError(message["error"]["message"], message["error"]["code"])
            else:
                return message["result"] or {}
        self.stop()
        raise AgentError("The agent exited.")

    def send(self, message: Json) -> None:
        # An agent that has gone shows as the end of its output.
        with self.writing, suppress(BrokenPipeError, ValueError):
            self.input.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
            self.input.flush()

    def is_running(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(EXIT_GRACE_SECONDS)
        self.process.kill()
        with self.writing, suppress(BrokenPipeError):
            self.input.close()


def start_agent(
    command: str, cwd: str, conversation: str | None, may_be_blank: bool
) -> tuple[Agent, str]:
    """An agent that holds the conversation, or a new one if there is none to lose."""
    agent = Agent(command, cwd)
    place: Json = {"cwd": cwd, "mcpServers": []}
    try:
        agent.request("initialize", {"protocolVersion": 1})
        if conversation is not None:
            try:
                agent.request("session/load", {"sessionId": conversation, **place})
                return agent, conversation
            except AgentError as error:
                # An agent may keep no record of a session until it has had a prompt.
                if error.code != SESSION_NOT_FOUND or not may_be_blank:
                    raise
        return agent, agent.request("session/new", place)["sessionId"]
    except AgentError:
        agent.stop()
        raise
