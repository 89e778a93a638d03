"""The steps that a table takes, one at a time. Each knows how to answer whoever asked for it."""

from asyncio import Future
from dataclasses import dataclass
from typing import Any

from app.storage.queries.tournaments import Results
from app.tables.arbiter import Entry
from app.tables.commands import Command
from app.tables.frames import Notice
from app.tables.handlers.handle import Accepted, Outcome, Rejected
from app.tables.interface import AnyRequest, Guest, Join, Who
from app.tables.play.moves import Move, PlayerMove
from app.tables.reasons import Why
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from engine.game import Action
from engine.refusal import Refusal


class SocketMove(PlayerMove):
    connection: Connection


class _Step:
    __slots__ = ()
    urgent = False
    """Whether even a crowded lobby must show everyone this step's effect at once."""

    @property
    def origin(self) -> str | None:
        """The address whose quota pays for this step. None if no visitor asked for it."""
        return None

    def reply(self, context: TableContext, outcome: Outcome) -> None:
        """Called once the step is committed or refused."""

    def abandon(self, refusal: Refusal) -> None:
        """Called if the table closes first. A socket gets no answer, and so sends it again."""


@dataclass(slots=True)
class Play(_Step):
    """A move that the arbiter has released: a player's, a bot's or the timer's."""

    entry: Entry[Move]

    @property
    def origin(self) -> str | None:
        move = self.entry.item
        return move.connection.origin if isinstance(move, SocketMove) else None

    def reply(self, context: TableContext, outcome: Outcome) -> None:
        move, seat = self.entry.item, self.entry.seat
        if isinstance(move, SocketMove) and seat is not None:
            _answer(context, move.member, move.command_id, outcome)
            if isinstance(outcome, Rejected) and outcome.refusal.reason is Why.BEATEN:
                _tell_winner(context, seat, move.action, outcome.refusal)


@dataclass(slots=True)
class SocketCommand(_Step):
    connection: Connection
    member: int
    command: Command
    urgent = True

    @property
    def origin(self) -> str:
        return self.connection.origin

    def reply(self, context: TableContext, outcome: Outcome) -> None:
        _answer(context, self.member, self.command.id, outcome)


@dataclass(slots=True)
class _Awaited(_Step):
    """A step whose caller waits for its result."""

    result: Future[Any]

    def reply(self, context: TableContext, outcome: Outcome) -> None:
        if isinstance(outcome, Rejected):
            self.abandon(outcome.refusal)
        elif not self.result.done():
            self.result.set_result(outcome.answer)

    def abandon(self, refusal: Refusal) -> None:
        if not self.result.done():
            self.result.set_exception(refusal)


@dataclass(slots=True)
class HttpRequest(_Awaited):
    request: AnyRequest

    @property
    def origin(self) -> str:
        return self.request.origin if isinstance(self.request, Join) else ""


@dataclass(slots=True)
class Connect(_Awaited):
    connection: Connection
    who: Who | Guest | None

    @property
    def origin(self) -> str:
        return self.connection.origin


@dataclass(slots=True)
class Disconnect(_Step):
    connection: Connection


@dataclass(slots=True)
class Quiet(_Step):
    """A socket has stopped answering. With a `heard_at` of None, it has answered again."""

    connection: Connection
    heard_at: float | None


@dataclass(slots=True)
class Collect(_Step):
    """Every match of a tournament's round has ended."""

    results: Results
    urgent = True


class Loaded(_Step):
    """The table has just been read from the database."""


class CheckAbsence(_Step):
    """Time has passed, so someone may now have been away for too long."""


OtherStep = (
    SocketCommand | HttpRequest | Connect | Disconnect | Quiet | Collect | Loaded | CheckAbsence
)
Step = Play | OtherStep


def _answer(context: TableContext, member: int, command_id: str, outcome: Outcome) -> None:
    if isinstance(outcome, Accepted):
        context.commands.ack(member, command_id, context.version)
    else:
        context.commands.refuse(member, command_id, outcome.refusal)


def _tell_winner(context: TableContext, loser: int, tried: Action, beaten: Refusal) -> None:
    """The winner of a race is told of it only if the loser's attempt reveals no hidden card."""
    if context.match and context.match.engine.contested(tried):
        notice = Notice("won_race", by=loser, margin_ms=int(beaten.values["margin_ms"]))
        for connection in context.connections.values():
            # A device that has both players has just been told, by the loser's refusal.
            if beaten.values["by"] in connection.seats and loser not in connection.seats:
                connection.send(notice)
