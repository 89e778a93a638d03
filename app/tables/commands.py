"""The frames that a client sends."""

import json
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from app.storage.rows import Reaction, Rotation
from app.tables.reasons import Why
from app.tables.timing import Pace
from engine.game import Level
from engine.refusal import Refusal

MAX_FRAME_BYTES = 8 * 1024
MAX_ID_LENGTH = 128

CommandId = Annotated[
    str, Meta(min_length=1, max_length=MAX_ID_LENGTH, pattern=r"\A[^\x00-\x1f]*\Z")
]


class _Frame(Struct, frozen=True, tag_field="type"):
    """Unknown fields are ignored, so a newer client can talk to an older server."""


class Hello(_Frame, frozen=True, tag="hello"):
    token: str | None = None
    """Without one, the browser's cookie says who this is."""
    person: str | None = None
    """Which of the cookie's people this is. By default, the one who last used the device."""
    reclaim: bool = False
    """With the cookie, take one's member back from a claimant."""
    build: str | None = None
    """The version of the page's scripts. An outdated page is told to reload."""
    patches: bool = False


class Pong(_Frame, frozen=True, tag="pong"):
    n: int


class _Sent(_Frame, frozen=True, kw_only=True):
    sender: int | None = msgspec.field(default=None, name="as")
    """The member id of the companion who gives the command. None for the socket's own member."""


class _Command(_Sent, frozen=True):
    id: CommandId


class Act(_Command, frozen=True, tag="act"):
    action: Raw
    seen: int | None = None
    think_ms: float | None = None


class Advise(_Command, frozen=True, tag="advise"):
    """Ask what the game's strongest bot would play in one's own seat."""


class Ready(_Command, frozen=True, tag="ready"):
    """Say that one has finished with the score sheet, or with a reaction window."""

    timer: int | None = None
    """The id of the timer that is meant. Once that has ended, this does nothing."""


class Stretch(_Command, frozen=True, tag="wait"):
    """Make the present wait longer, once."""

    timer: int | None = None
    """The id of the timer that is meant. Once that has ended, this is too late."""


class AddCompanion(_Command, frozen=True, tag="add_companion"):
    """Bring someone to the table who plays on this device."""

    name: str


class PickColour(_Command, frozen=True, tag="pick_colour"):
    colour: str


class Sit(_Command, frozen=True, tag="sit"):
    """Take a seat: now in the lobby, otherwise for the next match."""


class Stand(_Command, frozen=True, tag="stand"):
    """Become a spectator: give up one's seat in the lobby, or leave the queue."""


class SitOut(_Command, frozen=True, tag="sit_out"):
    """Miss the next match, but keep one's place. `sit` cancels this."""


class Rename(_Command, frozen=True, tag="rename"):
    name: str


class Here(_Command, frozen=True, tag="here"):
    """Does nothing, except show that one is not idle."""


class TvOff(_Command, frozen=True, tag="tv_off"):
    """Turn off the TVs that one has paired. From the host, everyone's."""


class Leave(_Command, frozen=True, tag="leave"):
    pass


class TakeBack(_Command, frozen=True, tag="take_back"):
    """Take one's seat back from the bot that holds it."""


class Say(_Command, frozen=True, tag="say"):
    text: str


class React(_Command, frozen=True, tag="react"):
    reaction: Reaction


class Configure(_Command, frozen=True, tag="configure"):
    """Only the fields that are given change. `options` and `timing` change key by key."""

    game: str | UnsetType = UNSET
    options: dict[str, object] | UnsetType = UNSET
    first: int | UnsetType | None = UNSET
    pace: Pace | UnsetType = UNSET
    timing: dict[str, object] | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    chat: bool | UnsetType = UNSET
    title: str | UnsetType = UNSET
    knock: bool | UnsetType = UNSET
    rotation: Rotation | UnsetType = UNSET
    meeting: int | UnsetType | None = UNSET


class SetPassword(_Command, frozen=True, tag="set_password"):
    password: str | None


class AddBot(_Command, frozen=True, tag="add_bot"):
    level: Level = "normal"


class Arrange(_Command, frozen=True, tag="arrange"):
    order: tuple[int, ...]
    """Every seated member, in the new seat order."""


class Start(_Command, frozen=True, tag="start"):
    """Deal in those who are connected. If there are too many, they take turns with the queue."""


class Pause(_Command, frozen=True, tag="pause"):
    pass


class Resume(_Command, frozen=True, tag="resume"):
    pass


class End(_Command, frozen=True, tag="end"):
    pass


class Rematch(_Command, frozen=True, tag="rematch"):
    """Go back to the lobby, with the same people."""


class Remove(_Command, frozen=True, tag="remove"):
    member: int
    knock: bool = False
    """Also make newcomers wait to be let in from now on."""


class CloseTable(_Command, frozen=True, tag="close"):
    """End any match, remove every member, and lock the table permanently."""


class Hold(_Command, frozen=True, tag="hold"):
    """Let a bot play for this member for now."""

    member: int


class SetUntimed(_Command, frozen=True, tag="set_untimed"):
    """Take the limit off this member's turns, or put it back."""

    member: int
    untimed: bool = True


class GiveSeat(_Command, frozen=True, tag="give_seat"):
    """Give a bot's seat to this spectator."""

    member: int
    seat: int


class HandOver(_Command, frozen=True, tag="hand_over"):
    member: int


class StartTournament(_Command, frozen=True, tag="start_tournament"):
    rounds: Annotated[int, Meta(ge=1, le=10)]
    seats: int | None = None
    """The most at one table. By default, as many as the game seats."""


class NextRound(_Command, frozen=True, tag="next_round"):
    pass


class EndTournament(_Command, frozen=True, tag="end_tournament"):
    pass


class EndSideTable(_Command, frozen=True, tag="end_table"):
    """End the match at one of the tournament's tables. It counts as a tie."""

    table: str


class NewSeason(_Command, frozen=True, tag="new_season"):
    title: str


class Rsvp(_Command, frozen=True, tag="rsvp"):
    coming: bool


class Merge(_Command, frozen=True, tag="merge"):
    """Show this member's results on the line of `into` in the standings. None undoes that."""

    member: int
    into: int | None


class Approve(_Command, frozen=True, tag="approve"):
    """Admit a member who knocked, or who lost their token and asked for their seat back."""

    member: int


class Deny(_Command, frozen=True, tag="deny"):
    member: int


MemberCommand = (
    Ready | Stretch | PickColour | Sit | Stand | SitOut | Leave | TakeBack | Say | React | Rename
) | (Here | Rsvp | TvOff | AddCompanion)
"""Any member may give these."""
HostCommand = (
    (Configure | SetPassword | AddBot | Arrange | CloseTable)
    | (
        Remove
        | Hold
        | SetUntimed
        | GiveSeat
        | HandOver
        | Merge
        | StartTournament
        | NextRound
        | EndTournament
        | EndSideTable
        | NewSeason
        | Approve
        | Deny
    )
    | (Start | Pause | Resume | End | Rematch)
)
Command = Act | Advise | MemberCommand | HostCommand

_frames: msgspec.json.Decoder[Hello | Pong | Command] = msgspec.json.Decoder(Hello | Pong | Command)


def read_frame(text: str) -> Hello | Pong | Command:
    encoded = text.encode()
    if len(encoded) > MAX_FRAME_BYTES:
        raise Refusal(Why.TOO_LARGE, limit=MAX_FRAME_BYTES)
    try:
        return _frames.decode(encoded)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(Why.MALFORMED, detail=str(error)) from None


def salvage_id(text: str) -> str | None:
    """The id of a frame that could not be decoded, so that its sender can match the refusal."""
    try:
        # The standard library accepts lone surrogates and NaN, which msgspec rejects.
        frame = json.loads(text)
        found = frame.get("id") if isinstance(frame, dict) else None
        return found.encode().decode() if isinstance(found, str) else None
    except (ValueError, RecursionError):
        return None
