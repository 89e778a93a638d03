"""What a table is asked to do. Moves wait in the arbiter, and all else in a first-come inbox."""

from asyncio import Future
from dataclasses import dataclass

from app.tables.commands import Command
from app.tables.interface import Request
from app.tables.play.moves import PlayerMove
from app.tables.runtime.connection import Connection


class SocketMove(PlayerMove):
    connection: Connection


@dataclass(slots=True)
class SocketCommand:
    connection: Connection
    member: int
    command: Command


@dataclass(slots=True)
class HttpRequest:
    request: Request
    reply: Future[str]


@dataclass(slots=True)
class Connect:
    connection: Connection
    token: str | None
    reply: Future[str]


@dataclass(slots=True)
class Disconnect:
    connection: Connection


@dataclass(slots=True)
class Quiet:
    """A socket has stopped answering, or with None has been heard again."""

    connection: Connection
    heard_at: float | None


class Loaded:
    """The table has just been read from the database."""


class Review:
    """Time has passed, and someone's absence may now matter."""


Message = SocketCommand | HttpRequest | Connect | Disconnect | Quiet | Loaded | Review
