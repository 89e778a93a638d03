"""What waits in a table's inbox: everything that is not a move, and so is not raced for."""

from asyncio import Future
from dataclasses import dataclass

from app.tables import door, forgetting, guests, hosting, matches
from app.tables.commands import Act, Command, GuestCommand
from app.tables.interface import (
    Arrive,
    ChangeDevice,
    Close,
    Erase,
    Forget,
    Join,
    Link,
    Request,
    Sweep,
)
from app.tables.line import Line
from app.tables.reasons import Why
from app.tables.room import Room
from engine.refusal import Refusal

_ACKS_STORED = 16


@dataclass(slots=True)
class Order:
    """A command from a socket."""

    line: Line
    member: int
    command: Command


@dataclass(slots=True)
class Question:
    """A request over HTTP."""

    request: Request
    reply: Future[str]


@dataclass(slots=True)
class Entrance:
    token: str | None
    link: Link
    reply: Future[Line]


@dataclass(slots=True)
class Departure:
    line: Line


class Review:
    """Time has passed, and someone's absence may now matter."""


Job = Order | Question | Entrance | Departure | Review


async def obey(room: Room, order: Order) -> None:
    command = order.command
    if order.line.dismissed:
        raise Refusal(Why.NOT_SEATED)
    member = room.members[order.member]
    if isinstance(command, Act):
        # Any `act` that could be played went to the arbiter instead.
        raise Refusal(Why.NOT_SEATED if member.seat is None else Why.NOT_PLAYING)
    if isinstance(command, GuestCommand):
        guests.obey(room, member, command)
    else:
        await hosting.obey(room, member, command)
    # Stored with the effect, so that the command has no second one even across a crash.
    member.acked = dict([*member.acked.items(), (command.id, room.version)][-_ACKS_STORED:])
    room.note_activity(member)


def answer(room: Room, request: Request) -> str:
    match request:
        case Join():
            return door.join(room, request)
        case ChangeDevice(token):
            return door.offer_move(room, token)
        case Arrive(secret):
            return door.arrive(room, secret)
        case Close():
            matches.close(room)
        case Sweep(before):
            matches.sweep(room, before)
        case Forget(match_id):
            forgetting.forget_match(room, match_id)
        case Erase(spellings):
            forgetting.erase_name(room, spellings)
    return ""
