"""A small daemon with the core, sessions and durable profiles of Homeward's contract.

It needs Python 3.9 or later, and nothing but the standard library. Read it in this order:

    daemon.py      HTTP: who may ask, what a request must look like, and the routes
    operations.py  What each operation does
    turns.py       The queue of a live session, and its recovery after a crash
    agent.py       An ACP agent in a process
    store.py       SQLite

It is an example: its clients never expire, and it keeps every turn and event until a delete.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import traceback
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Callable
from urllib.parse import unquote

from operations import Operations, is_secret
from store import Json, Store
from turns import Refusal, Turns

LARGEST_BODY_BYTES = 1024 * 1024
FEATURES = ["pr_bindings", "prompt_idempotency", "session_turn_status", "durable"]
LOCAL = r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?"
PR_URL = r"(?=.{,2048}$)(?i:https?)://[^\x00-\x1f\x7f-\x9f]+"
KEY = r".{1,200}"


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Refusal(400, "invalid_request", complaint)


def field(parent: object, name: str, kind: type, pattern: str = "", optional: bool = False) -> Any:
    """A field of a JSON object, which must be of this kind. Other fields are ignored."""
    if not isinstance(parent, dict):
        raise Refusal(400, "invalid_request", f"Expected an object that has {name}.")
    if optional and name not in parent:
        return None
    value: Any = parent.get(name)
    require(type(value) is kind, f"{name} must be of the type {kind.__name__}.")
    require(not pattern or re.fullmatch(pattern, value, re.DOTALL), f"{name} must match {pattern}.")
    return value


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    operations: Operations
    token: str

    def serve(self) -> None:
        try:
            self.read_body()
            self.check_access()
            self.client = self.headers["X-Qwen-Client-Id"]
            for pattern, route in ROUTES.items():
                match = re.fullmatch(pattern, f"{self.command} {self.path.partition('?')[0]}")
                if match:
                    return route(self, *map(unquote, match.groups()))
            self.answer(404, {"error": "There is no such route."})
        except Refusal as refusal:
            self.answer(refusal.status, {"error": str(refusal), "code": refusal.code})
        except ConnectionError:
            self.close_connection = True
        except Exception:
            traceback.print_exc()
            self.answer(500, {"error": "The daemon's log has the cause.", "code": "internal_error"})

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def read_body(self) -> None:
        length = int(self.headers["Content-Length"] or 0)
        # Even a body that is refused is read, or its sender might never see the answer.
        for start in range(0, length or 1, LARGEST_BODY_BYTES):
            self.raw_body = self.rfile.read(min(length - start, LARGEST_BODY_BYTES))
        if length > LARGEST_BODY_BYTES:
            raise Refusal(413, "body_too_large", "The body is over 1 MiB.")

    def check_access(self) -> None:
        if not re.fullmatch(LOCAL, self.headers["Host"] or ""):
            raise Refusal(403, "host_not_allowed", "This host is not local.")
        if "Origin" in self.headers and not re.fullmatch(f"https?://{LOCAL}", self.headers["Origin"]):
            raise Refusal(403, "origin_not_allowed", "This origin is not local.")
        if not is_secret(self.headers["Authorization"], f"Bearer {self.token}"):
            raise Refusal(401, "unauthorized", "The bearer token was rejected.")

    def body(self) -> object:
        try:
            return json.loads(self.raw_body.decode())
        except ValueError:
            raise Refusal(400, "invalid_request", "The body is not JSON in UTF-8.")

    def answer(self, status: int, body: Json | None = None, etag: str | None = None) -> None:
        content = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        if body is not None:
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
        if etag:
            self.send_header("ETag", etag)
        if status == 503 or (body or {}).get("code") == "session_busy":
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def snapshot(self) -> None:
        snapshot = self.operations.snapshot()
        etag = f'"{hashlib.sha256(json.dumps(snapshot).encode()).hexdigest()}"'
        if self.headers["If-None-Match"] == etag:
            return self.answer(304, etag=etag)
        self.answer(200, snapshot, etag)

    def prompt(self, id: str) -> None:
        body = self.body()
        blocks = [
            {"type": field(block, "type", str, "text"), "text": field(block, "text", str)}
            for block in field(body, "prompt", list)
        ]
        require(blocks, "prompt is empty.")
        key = field(body, "idempotencyKey", str, KEY, optional=True)
        meta = field(body, "_meta", dict, optional=True) or {}
        self.answer(202, self.operations.prompt(id, self.client, blocks, key, meta))

    def resume(self, id: str) -> None:
        self.answer(200, self.operations.resume(id, field(self.body(), "cwd", str, optional=True)))

    def detach(self, id: str) -> None:
        self.operations.detach(id, self.client)
        self.answer(204)

    def create(self) -> None:
        body = self.body()
        cwd = field(body, "cwd", str, optional=True)
        source_type = field(body, "sourceType", str, "[a-z][a-z0-9_-]{0,63}", optional=True)
        field(body, "sessionScope", str, "single|thread", optional=True)
        self.answer(200, self.operations.create(cwd, source_type or "default"))

    def bind(self, id: str) -> None:
        given = field(self.body(), "pr", dict)
        pr = {"number": field(given, "number", int), "url": field(given, "url", str, PR_URL)}
        require(pr["number"] >= 1, "number must be 1 or more.")
        if field(given, "state", str, "open|merged|closed", optional=True):
            pr["state"] = given["state"]
        self.answer(200, self.operations.bind(id, self.client, pr))

    def unbind(self, id: str) -> None:
        self.answer(200, self.operations.unbind(id, field(self.body(), "url", str, PR_URL)))

    def close(self, id: str) -> None:
        self.operations.close(id)
        self.answer(204)

    def change_many(self, action: str) -> None:
        ids = field(self.body(), "sessionIds", list)
        require(1 <= len(ids) <= 100, "sessionIds must have 1 to 100 entries.")
        require(all(isinstance(id, str) for id in ids), "sessionIds must hold only strings.")
        if action == "delete":
            return self.answer(200, self.operations.delete(ids))
        self.answer(200, self.operations.set_archived(ids, action == "archive"))

    def events(self, id: str) -> None:
        after = self.headers["Last-Event-ID"]
        require(after is None or re.fullmatch("[0-9]{1,15}", after), "Last-Event-ID is no number.")
        batches = self.operations.events(id, None if after is None else int(after))
        first = next(batches)  # Any refusal comes now, before the 200.
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        self.send_events(first)
        for batch in batches:
            self.send_events(batch)

    def send_events(self, events: list[Json]) -> None:
        frames = [
            (f"id: {event['id']}\n" if "id" in event else "")
            + f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"
            for event in events
        ]
        self.wfile.write(("".join(frames) or ": quiet\n\n").encode())

    def turn(self, id: str, prompt_id: str) -> None:
        self.answer(200, self.operations.turn(id, prompt_id))

    def answer_permission(self, id: str, request_id: str) -> None:
        given = field(self.body(), "outcome", dict)
        outcome = {"outcome": field(given, "outcome", str, "selected|cancelled")}
        if outcome["outcome"] == "selected":
            outcome["optionId"] = field(given, "optionId", str)
        self.answer(200, self.operations.answer_permission(id, self.client, request_id, outcome))

    def settle(self, id: str) -> None:
        self.answer(200, self.operations.settle(id, field(self.body(), "idempotencyKey", str, KEY)))


ROUTES: dict[str, Callable[..., None]] = {
    "GET /sessions/pr-bindings": Handler.snapshot,
    "POST /session/([^/]+)/prompt": Handler.prompt,
    "POST /session/([^/]+)/resume": Handler.resume,
    "POST /session/([^/]+)/detach": Handler.detach,
    "GET /health": lambda handler: handler.answer(200, {"status": "ok"}),
    "GET /capabilities": lambda handler: handler.answer(200, {"v": 1, "features": FEATURES}),
    "POST /session": Handler.create,
    "PATCH /session/([^/]+)/metadata": Handler.bind,
    "POST /session/([^/]+)/unbind": Handler.unbind,
    "DELETE /session/([^/]+)": Handler.close,
    "POST /sessions/(archive|unarchive|delete)": Handler.change_many,
    "GET /session/([^/]+)/events": Handler.events,
    "GET /session/([^/]+)/turns/([^/]+)": Handler.turn,
    "POST /session/([^/]+)/permission/([^/]+)": Handler.answer_permission,
    "POST /session/([^/]+)/settle": Handler.settle,
}


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def main() -> None:
    parser = argparse.ArgumentParser(description="The secrets are $TOKEN and $RELAY_CREDENTIAL.")
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--data", required=True, help="the folder for its database")
    parser.add_argument("--workspace", required=True, help="the directory to serve")
    parser.add_argument("--agent", required=True, help="an executable that speaks ACP")
    options = parser.parse_args()
    # Taken out of the environment, so that no agent inherits them.
    token, relay_credential = os.environ.pop("TOKEN", ""), os.environ.pop("RELAY_CREDENTIAL", "")
    if not (token and relay_credential):
        parser.error("set $TOKEN and $RELAY_CREDENTIAL")

    turns = Turns(Store(os.path.join(options.data, "daemon.db")), options.agent)
    Handler.token = token
    Handler.operations = Operations(turns, os.path.abspath(options.workspace), relay_credential)
    turns.recover()
    with suppress(KeyboardInterrupt):
        Server(("127.0.0.1", options.port), Handler).serve_forever()


if __name__ == "__main__":
    main()
