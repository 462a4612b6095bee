"""Binds a pull request to a new session, then delivers a prompt to whoever follows it.

    HOMEWARD_TOKEN=... python3 deliver.py DAEMON_URL PR_URL KEY "CI failed. Please look."

A session gets each KEY once, so the script can be run again after any failure.
"""

from __future__ import annotations

import json
import os
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import Request, urlopen

Json = dict[str, Any]


class Daemon:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def call(self, method: str, path: str, body: Json | None = None, client: str = "") -> Json:
        data = None if body is None else json.dumps(body).encode()
        headers = self.headers | ({"X-Qwen-Client-Id": client} if client else {})
        with urlopen(Request(self.url + path, data, headers, method=method), timeout=60) as answer:
            return json.loads(answer.read() or "{}")


def path_of(session: Json) -> str:
    return "/session/" + quote(session["sessionId"], safe="")


def find_follower(daemon: Daemon, pr_url: str) -> Json | None:
    snapshot = daemon.call("GET", "/sessions/pr-bindings")
    followers = [
        row
        for row in snapshot["bindings"]
        if row.get("sourceType") != "channel" and any(pr["url"] == pr_url for pr in row["prs"])
    ]
    if not followers and snapshot["partial"]:
        sys.exit("The daemon cannot read all of its sessions now. Try again later.")
    return max(followers, key=lambda row: row["updatedAt"], default=None)


def bind_new_session(daemon: Daemon, pr_url: str, number: int) -> Json:
    session = daemon.call("POST", "/session", {"sessionScope": "thread"})
    try:
        pr = {"number": number, "url": pr_url}
        daemon.call("PATCH", path_of(session) + "/metadata", {"pr": pr})
    finally:
        daemon.call("POST", path_of(session) + "/detach", {}, session["clientId"])
    return session


def deliver(daemon: Daemon, session: Json, key: str, text: str) -> Json:
    path = path_of(session)
    prompt = {"prompt": [{"type": "text", "text": text}], "idempotencyKey": key}
    try:
        return daemon.call("POST", path + "/prompt", prompt)
    except HTTPError as error:
        if error.code != 404:
            raise
    # The session is dormant: wake it, try once more, and let it sleep again whatever happens.
    client = daemon.call("POST", path + "/resume", {"cwd": session["workspaceCwd"]})["clientId"]
    try:
        return daemon.call("POST", path + "/prompt", prompt, client)
    finally:
        daemon.call("POST", path + "/detach", {}, client)


def main() -> None:
    if len(sys.argv) != 5 or "HOMEWARD_TOKEN" not in os.environ:
        sys.exit(__doc__)
    daemon_url, pr_url, key, text = sys.argv[1:]
    number = pr_url.rpartition("/")[2]
    if not number.isdecimal():
        sys.exit(f"{pr_url} must end in the pull request's number.")
    daemon = Daemon(daemon_url, os.environ["HOMEWARD_TOKEN"].strip())
    try:
        session = find_follower(daemon, pr_url) or bind_new_session(daemon, pr_url, int(number))
        admission = deliver(daemon, session, key, text)
    except HTTPError as error:
        sys.exit(f"The daemon answered {error.code}: {error.read().decode()}")
    except URLError as error:
        sys.exit(f"Cannot reach {daemon_url}: {error.reason}")
    print(f"Session {session['sessionId']} admitted prompt {admission['promptId']}")


if __name__ == "__main__":
    main()
