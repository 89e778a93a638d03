"""Joins a table over HTTP, from its invitation's link."""

import json
import re
import time
from http.client import HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from app.commands.remote.seat import Stop
from app.tables.text import MAX_NAME

_LINK = re.compile(r"(?i:http)((?i:s)?://[^?#\s@]+)/t/([\w-]+)/?([?#].*)?", re.ASCII)
_NAMES_TRIED = 10
_PATIENCE_SECONDS = 30


class Link(NamedTuple):
    join_url: str
    socket_url: str


def read_link(text: str) -> Link | None:
    if not (found := _LINK.fullmatch(text.strip())):
        return None
    server, code = found[1].replace("S://", "s://", 1), found[2]
    return Link(f"http{server}/api/tables/{code}/join", f"ws{server}/ws/{code}")


def join(link: Link, name: str, password: str | None) -> str:
    """Returns the token. If no seat is free now, it joins the queue. A taken name gets a number."""
    body: dict[str, object] = {"name": name, "password": password, "program": True}
    numbers = count(2)
    while "token" not in (answer := _post(link.join_url, body)):
        code = answer["code"]
        if code in ("started", "full") and "queue" not in body:
            body["queue"] = True
        elif code == "name_taken" and (number := next(numbers)) <= _NAMES_TRIED:
            body["name"] = f"{name[: MAX_NAME - 3]} {number}"
        elif code == "too_fast":
            time.sleep(answer["values"]["retry_after"])
        else:
            hint = " Give it with --password." if "password" in code else ""
            raise Stop(f"Cannot join: {answer['message']}{hint}")
    return str(answer["token"])


def _post(url: str, body: dict[str, object]) -> dict[str, Any]:
    """The server's answer or its refusal."""
    try:
        request = Request(url, json.dumps(body).encode(), {"Content-Type": "application/json"})
        try:
            response = urlopen(request, timeout=_PATIENCE_SECONDS)
        except HTTPError as refusal:
            response = refusal
        with response:
            text = response.read()
    except (OSError, HTTPException, ValueError) as error:
        raise Stop(f"Cannot reach {url}: {getattr(error, 'reason', error)}.") from None
    try:
        answer = json.loads(text)
    except ValueError:
        answer = None
    if not (isinstance(answer, dict) and ("token" in answer or {"code", "message"} <= set(answer))):
        raise Stop(f"{url} answered with status {response.status}, and not as Tablée does.")
    return answer
