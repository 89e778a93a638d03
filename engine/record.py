"""A match's record: all that it takes to play the match again, and to check how it came out.

Times are Unix milliseconds. These are dataclasses so that both msgspec and OpenAPI can read them.
"""

import json
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import zip_longest
from typing import Final, Literal

import msgspec

from engine import games
from engine.chance import SEED_BYTES, seal
from engine.game import (
    Action,
    AnyGame,
    AnyMatch,
    Expire,
    Happening,
    Level,
    Outcome,
    Seating,
    advance,
    totals,
)
from engine.refusal import Reason, Refusal

FORMAT: Final = "tablee-record"
FORMAT_VERSION = 1
"""Any change to the fields takes a new version, since the checksum covers them all."""


class Flaw(Reason):
    # In reading
    EMPTY = "The file is empty."
    CUT_SHORT = "The record is cut short: it breaks off at line {line}. Download it again."
    NOT_UNICODE = (
        "Line {line} is not UTF-8 text. If the record was saved in another encoding, such as"
        " Windows-1252, save it as UTF-8 or download it again."
    )
    NOT_JSON = "This is not valid JSON: {detail}."
    NOT_A_RECORD = "This is JSON, but not the record of a match."
    NEWER_FORMAT = (
        "The record is from a newer version of Tablée: its format is {found}, and this version"
        " reads up to {known}. Upgrade to check it."
    )
    BAD_FIELD = "The record was altered: {detail}."
    UNCOVERED_FIELD = (
        "The field `{field}` is not covered by the checksum: no record has it, so it was added"
        " afterwards. Remove it to check the rest."
    )

    # In checking
    UNKNOWN_RULES = (
        "This version of Tablée lacks version {version} of the rules of {game!r}. The record is"
        " from a newer version, or was altered."
    )
    BROKEN_SEAL = "The seed does not match the seal, so one of them was altered."
    BAD_DEAL = "The match cannot be dealt as recorded: {detail}."
    WRONG_LENGTH = "The record has {found} actions, but the match had {length}."
    ILLEGAL_ACTION = "Action {n} cannot be played: {detail}."
    WRONG_ENDING = "The record says that the match was {status}, but its actions do not end so."
    WRONG_ROUND = "Round {round} is recorded as {recorded}, but replays as {replayed}."
    WRONG_SCORES = "The scores are recorded as {recorded}, but replay as {replayed}."
    WRONG_WINNERS = "The winning seats are recorded as {recorded}, but replay as {replayed}."
    WRONG_CHECKSUM = (
        "The record was altered: its deal and scores hold, but its checksum does not. Something"
        " that the scores do not rest on has changed, such as a name or a time."
    )


@dataclass(frozen=True, slots=True)
class Player:
    """Who had a seat at the end."""

    name: str
    colour: str
    bot: Level | None


@dataclass(frozen=True, slots=True)
class Step:
    """One action. A window's expiry has no seat."""

    seat: int | None
    action: dict[str, object]
    source: str
    at: int


@dataclass(frozen=True, slots=True)
class Runner:
    """One side of a race. With no seat, it is a timer."""

    seat: int | None
    moment: int
    arrival: int
    allowance_ms: int


@dataclass(frozen=True, slots=True)
class Race:
    """The loser tried `action`, but action number `version` had got there first."""

    version: int
    winner: Runner
    loser: Runner
    margin_ms: int
    action: dict[str, object]


@dataclass(frozen=True, slots=True)
class SeatChange:
    """What became of a seat once `version` actions had been played."""

    version: int
    at: int
    seat: int
    name: str
    change: str
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class Record:
    """A match that has ended. `first` is the seat that the host named to start, if any."""

    format: Literal["tablee-record"]
    format_version: int
    id: str
    game: str
    rules_version: int
    status: str
    started_at: int
    ended_at: int
    options: dict[str, object]
    timing: dict[str, object]
    players: list[Player]
    first: int | None
    seal: str
    seed: str
    rounds: list[list[int]]
    scores: list[int]
    winners: list[int]
    length: int
    actions: list[Step]
    races: list[Race]
    seat_changes: list[SeatChange]
    checksum: str


def checksum(record: Record) -> str:
    """Of the content, however it is laid out. Anyone can compute it: it is no signature."""
    content = msgspec.to_builtins(replace(record, checksum=""))
    text = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(unicodedata.normalize("NFC", text).encode(errors="replace")).hexdigest()


def rules_of(record: Record) -> AnyGame:
    game = games.find(record.game, record.rules_version)
    if game is None:
        raise Refusal(Flaw.UNKNOWN_RULES, game=record.game, version=record.rules_version)
    return game


def playback(record: Record) -> Iterator[tuple[AnyMatch, Sequence[Happening]]]:
    """The match after the deal, then after each action. It is one object, which moves on."""
    game = rules_of(record)
    match, happenings = _deal(game, record)
    yield match, happenings
    for n, step in enumerate(record.actions, 1):
        try:
            happenings = advance(match, step.seat, _action(game, step, len(record.players)))
        except (Refusal, ValueError) as error:
            raise Refusal(Flaw.ILLEGAL_ACTION, n=n, detail=str(error).rstrip(".")) from None
        yield match, happenings


def verify(
    record: Record, watch: Callable[[AnyMatch, Sequence[Happening]], None] = lambda *_: None
) -> None:
    """Raises a `Refusal` that names the first flaw. `watch` is shown each step on the way."""
    if seal(_seed(record)) != record.seal:
        raise Refusal(Flaw.BROKEN_SEAL)
    if len(record.actions) != record.length:
        raise Refusal(Flaw.WRONG_LENGTH, found=len(record.actions), length=record.length)
    for match, happenings in playback(record):
        watch(match, happenings)
    _check_result(record, match)
    if checksum(record) != record.checksum:
        raise Refusal(Flaw.WRONG_CHECKSUM)


def _seed(record: Record) -> bytes:
    try:
        seed = bytes.fromhex(record.seed)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES:
        raise Refusal(Flaw.BAD_DEAL, detail=f"the seed is not {2 * SEED_BYTES} hexadecimal digits")
    return seed


def _deal(game: AnyGame, record: Record) -> tuple[AnyMatch, Sequence[Happening]]:
    colours, seed = tuple(player.colour for player in record.players), _seed(record)
    try:
        if len(colours) not in game.players:
            raise ValueError(f"{game.name} takes {game.players[0]} to {game.players[-1]} players")
        if len(set(colours) & set(game.colours)) != len(colours):
            raise ValueError("the players need a colour of the game each")
        if record.first not in (None, *range(len(colours))):
            raise ValueError(f"there is no seat {record.first} to start")
        options = msgspec.convert(record.options, game.options)
        game.check(options, len(colours))
    except (Refusal, ValueError) as error:
        detail = str(error).rstrip(".").replace("`$", "`$.options")
        raise Refusal(Flaw.BAD_DEAL, detail=detail) from None
    return game.deal(options, Seating(colours, record.first), seed)


def _action(game: AnyGame, step: Step, players: int) -> Action:
    if step.seat not in (None, *range(players)):
        raise ValueError(f"there is no seat {step.seat}")
    action: Action = msgspec.convert(step.action, Expire if step.seat is None else game.actions)
    return action


def _check_result(record: Record, match: AnyMatch) -> None:
    outcome = match.waiting()
    if isinstance(outcome, Outcome) != (record.status == "finished"):
        raise Refusal(Flaw.WRONG_ENDING, status=repr(record.status))
    rounds = zip_longest(record.rounds, map(list, match.rounds()), fillvalue="unplayed")
    for n, (recorded, replayed) in enumerate(rounds, 1):
        _compare(Flaw.WRONG_ROUND, recorded, replayed, round=n)
    _compare(Flaw.WRONG_SCORES, record.scores, totals(match, len(record.players)))
    winners = sorted(outcome.winners) if isinstance(outcome, Outcome) else []
    _compare(Flaw.WRONG_WINNERS, record.winners, winners)


def _compare(flaw: Flaw, recorded: object, replayed: object, **values: int) -> None:
    if recorded != replayed:
        raise Refusal(flaw, recorded=str(recorded), replayed=str(replayed), **values)
