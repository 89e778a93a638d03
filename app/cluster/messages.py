"""The messages between nodes. Each belongs to a call, which is one socket or one request.

The node that makes a call gives it its number.
"""

import json
from typing import Any

import msgspec
from msgspec import Struct

from app.tables.interface import AnyRequest, Client, Request, Who
from app.tables.reasons import Cause, TryLater, Why
from engine.refusal import Refusal


class _Message(Struct, frozen=True, tag=True, array_like=True):
    call: int


class Attach(_Message, frozen=True):
    """Attach a socket."""

    code: str
    who: Who | None
    client: Client


class FromSocket(_Message, frozen=True):
    """A frame from the socket."""

    text: str


class HangUp(_Message, frozen=True):
    pass


class Ask(_Message, frozen=True):
    code: str
    request: str
    """Encoded by `json`, which accepts a lone surrogate. The owner then refuses it properly."""

    @staticmethod
    def pack(request: Request[Any]) -> str:
        return json.dumps(msgspec.to_builtins(request))

    def unpack(self) -> Request[Any]:
        request: Request[Any] = msgspec.convert(json.loads(self.request), AnyRequest)
        return request


class ListTables(_Message, frozen=True):
    """Answered with the node's live tables."""


class Announce(_Message, frozen=True):
    text: str


class Done(_Message, frozen=True):
    answer: object
    """It arrives as plain lists and dicts. The caller converts it to the type that it expects."""


class NotHere(_Message, frozen=True):
    """This node does not have the table, or is stopping. The caller looks for its owner again."""


class Declined(_Message, frozen=True):
    reason: str
    values: dict[str, int | str]

    @property
    def refusal(self) -> Refusal:
        # During an upgrade, the other node may know reasons that this one does not.
        reason = Why.__members__.get(self.reason, Why.UNAVAILABLE)
        if cause := Cause.__members__.get(str(self.values.get("cause")).upper()):
            return TryLater(reason, cause, int(self.values["retry_after"]) * 1000)
        return Refusal(reason, **self.values)


class ToSocket(_Message, frozen=True):
    """A frame for the socket."""

    epoch: int
    frame: bytes


class Closed(_Message, frozen=True):
    code: int


Opening = Attach | Ask | ListTables | Announce
ToOwner = Opening | FromSocket | HangUp
ToCaller = Done | NotHere | Declined | ToSocket | Closed
Message = ToOwner | ToCaller
