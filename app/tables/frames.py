"""The frames that the server sends."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from app.storage.rows import (
    Away,
    Ending,
    NewsCode,
    Reaction,
    Rotation,
    SideTable,
    Status,
    TournamentStatus,
)
from app.tables.interface import CLOSE_FOR_GOOD, CLOSE_FOR_NOW, Link
from app.tables.reasons import Why
from app.tables.timing import Pace, Timing
from engine.coach import Remark
from engine.game import Action, Event, Level, Options, View
from engine.refusal import Refusal

Paused = Literal["host", "asleep", "gathering"]

NOTHING = Raw(b"[]")


class _Frame(Struct, tag_field="type"):
    pass


class Ping(_Frame, tag="ping"):
    n: int
    seen: int | UnsetType = UNSET
    think_ms: int | UnsetType = UNSET
    """Asks the client to answer only once it has had version `seen` for this long."""


class Ack(_Frame, tag="ack"):
    id: str
    version: int


class Problem(Struct):
    code: str
    message: str
    values: dict[str, int | str]
    """The values for the placeholders in the page's translation of the message."""

    @classmethod
    def of(cls, refusal: Refusal) -> "Problem":
        return cls(refusal.code, refusal.message, refusal.values)


class Refused(_Frame, tag="refused", omit_defaults=True):
    id: str | None
    """None if there is no command to answer."""
    code: str
    message: str
    values: dict[str, int | str]
    by: int | str | None = None
    margin_ms: int | str | None = None

    @classmethod
    def of(cls, command_id: str | None, refusal: Refusal) -> "Refused":
        values = refusal.values
        race = values.get("by"), values.get("margin_ms")
        return cls(command_id, refusal.code, refusal.message, values, *race)


class Notice(_Frame, tag="notice"):
    code: Literal["storage_paused", "admin", "won_race"]
    """`storage_paused` lasts until the next state. `admin` comes with the admin's `text`."""
    text: str | None = None
    by: int | UnsetType = UNSET
    margin_ms: int | UnsetType = UNSET
    """For `won_race`: seat `by` tried the same thing, and was slower by this much."""


class Advice(_Frame, tag="advice"):
    """Comes before the `ack` of an `advise`."""

    version: int
    action: Action | None
    """One of that version's `legal`, or None to play nothing."""
    reason: Remark | None


class ChatLine(Struct, omit_defaults=True):
    """One of `text`, `reaction` and `news` is set. News is about the member that it names."""

    n: int
    member: int
    name: str
    text: str | None = None
    reaction: Reaction | None = None
    news: NewsCode | None = None


class Chat(_Frame, tag="chat"):
    lines: Sequence[ChatLine]
    backlog: bool = False
    """These lines were said before this socket connected."""


class SeatInfo(Struct):
    member: int
    name: str
    colour: str
    connected: bool
    bot: Level | None
    away: Away | None
    """Why a bot holds this person's seat, if one does."""
    wins: int
    new: bool
    ready: bool
    sitting_out: bool = False
    plays_on: int | None = None
    """For a companion, the member whose device they share."""
    untimed: bool = False
    program: bool = False


class SpectatorInfo(Struct):
    member: int
    name: str
    connected: bool
    wins: int
    wants_seat: bool
    claims_member: int | None
    """The member whom this person claims to be, while they wait for the host to agree."""
    knocking: bool = False
    """They wait for the host to let them in, and see nothing meanwhile."""
    colour: str | None = None
    """Set for someone who has had a seat. They get that colour back if it is still free."""
    plays_on: int | None = None
    untimed: bool = False
    sitting_out: bool = False
    """They keep their place in the queue, but skip the next match or round."""
    program: bool = False


class Ranked(Struct):
    member: int
    name: str
    score: float


class TournamentInfo(Struct):
    n: int
    round: int
    rounds: int
    status: TournamentStatus
    seats: int
    paused: bool
    tables: Sequence[SideTable]
    """Those of the present round, or between rounds, of the last one."""
    ranking: Sequence[Ranked]
    """Best first. It changes when a round ends."""
    next: Sequence[Sequence[int]]
    """Between rounds, the members at each table if the next round were dealt now."""


class TableProgress(Struct):
    code: str
    over: bool
    scores: Sequence[int]
    """By seat, with the round under way."""
    moved_at: int | None
    """The date of its latest move, while it is playing."""


class Progress(_Frame, tag="progress"):
    """How the side tables of a tournament's round are doing."""

    tables: Sequence[TableProgress]


class TableInfo(Struct):
    code: str
    game: str
    options: Options
    timing: Timing
    pace: Pace | None
    first: int | None
    """The member who starts, or None for chance."""
    host: int
    """The member who has the host's controls now."""
    locked: bool
    password: bool
    chat: bool
    colours: Sequence[str]
    min_players: int
    max_players: int
    matches: int
    """How many matches have been played to their end here."""
    spectators: Sequence[SpectatorInfo]
    blocker: Problem | None
    """Between matches, why `start` would be refused."""
    title: str = ""
    knock: bool = False
    rotation: Rotation = "longest"
    owner: int | None = None
    """The table's own host. While they are away, `host` names a deputy instead."""
    paused_by: int | None = None
    queue: Sequence[int] = ()
    """The members who are waiting for a seat, in the order in which they will get one."""
    lineup: Sequence[int] = ()
    """The members whom `start` would deal in."""
    shareable: bool = False
    """Whether several people can play this game on one device."""
    tvs: Sequence[int] = ()
    """The members who have paired a TV with this table."""
    tournament: TournamentInfo | None = None
    parent: str | None = None
    """For a side table, the code of the table whose tournament it belongs to."""
    season: str | None = None
    """The present season's title."""
    meeting: int | None = None
    coming: Sequence[int] = ()
    """The members who have said that they are coming to the meeting."""
    daily: str | None = None
    """If this is one person's try at the deal of a day, that day."""


class TimerInfo(Struct, omit_defaults=True):
    id: int
    name: str
    mover: int | None
    skippable: bool
    total_ms: int | None
    left_ms: int | None
    """The time left when the frame was sent. None while the timer is stopped, or has no limit."""
    discreet: bool = False
    """True for a `skippable` window within a round, where nobody is shown as ready."""
    stretchable: bool = False
    """Whether a `wait` would make it longer."""
    stretched: bool = False
    stretched_by: int | None = None
    """The member who asked for more time. Omitted if `discreet`, since it would hint at a hand."""


class CompanionSeat(Struct):
    """A companion's seat and legal actions. Only the device that they play on is sent this."""

    seat: int
    legal: Sequence[Action]


class Result(Struct):
    ending: Ending
    winners: Sequence[int]
    seed: str


class State(_Frame, tag="state"):
    """All that one viewer sees. The `Raw` parts are encoded once, and reused between viewers."""

    status: Status
    you: int | None
    me: int | None
    """The viewer's member id. None for a TV, or an admin who is looking in."""
    seats: Raw
    """A list of `SeatInfo`."""
    table: Raw
    """A `TableInfo`."""
    match: str | None = None
    version: int = 0
    view: View[object, object] | None = None
    events: Sequence[Event] = ()
    legal: Sequence[Action] = ()
    scores: Sequence[int] = ()
    rounds: Sequence[Sequence[int]] = ()
    timer: TimerInfo | None = None
    paused: Paused | None = None
    stand_in: int | None = None
    """The seat whose time ran out, if these events are its stand-in's move."""
    seal: str | None = None
    result: Result | None = None
    shared: Sequence[CompanionSeat] | UnsetType = UNSET


Frame = Ping | Ack | Refused | Notice | Advice | Chat | State | Progress

encode = msgspec.json.Encoder().encode


def encoded_once(part: object) -> Raw:
    return Raw(encode(part))


_TEMPORARY = (
    Why.RESTARTING,
    Why.UNAVAILABLE,
    Why.TABLE_FAILED,
    Why.TOO_FAST,
    Why.HELLO_EXPECTED,
    Why.SERVER_FULL,
)


def show_out(link: Link, refusal: Refusal) -> None:
    """Send a socket the refusal, then close it. The close code says whether to reconnect."""
    link.send(encode(Refused.of(None, refusal)))
    link.close(CLOSE_FOR_NOW if refusal.reason in _TEMPORARY else CLOSE_FOR_GOOD)
