"""Takes a match that has ended to its game's coach, as one seat saw it."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from engine.coach import Analysis, Moment, Recall, Study
from engine.game import told_to
from engine.record import Record, playback, rules_of
from engine.refusal import Refusal


def moments(record: Record, seat: int) -> Iterator[Moment]:
    """Each version of the match. If the record has a flaw, they stop there.

    What a stand-in or a bot played for a person is not that person's decision. Nor is a window
    that closed while the bot had their seat, or while their own move was on its way.
    """
    game = rules_of(record)
    own = "bot" if record.players[seat].bot else "player"
    too_late = {race.version for race in record.races if race.loser.seat == seat}
    present = True
    with suppress(Refusal, msgspec.ValidationError):
        for version, (match, happenings) in enumerate(playback(record)):
            step = record.actions[version] if version < len(record.actions) else None
            legal, decided, played = tuple(match.legal(seat)), False, None
            if step and step.seat == seat:
                present = decided = step.source == own
                played = msgspec.convert(step.action, game.actions)
            elif step and step.seat is None:
                decided = present and bool(legal) and version + 1 not in too_late
            events = told_to(seat, happenings)
            yield Moment(version, match.view(seat), events, legal, decided, played)


def recall_of(record: Record, seat: int) -> Recall | None:
    """None for a game that does not test memory. It replays the match once, with no search."""
    coach = rules_of(record).coach
    return coach.recall(moments(record, seat)) if coach and coach.recall else None


@dataclass(frozen=True)
class Progress:
    """An unfinished analysis. It is bytes, so that the server can pass it on without reading it."""

    percent: int
    study: bytes


def begin(record_json: bytes, seat: int) -> Progress | str:
    """The first step, for a game that has a coach. A finished analysis is returned as JSON."""
    record = msgspec.json.decode(record_json, type=Record)
    game = rules_of(record)
    assert game.coach
    options = msgspec.convert(record.options, game.options)
    return _packed(game.coach.analyse(options, seat, moments(record, seat)))


def resume(progress: Progress) -> Progress | str:
    """The next step. Taking the same step twice gives the same result."""
    return _packed(pickle.loads(progress.study).step())


def _packed(work: Analysis | Study) -> Progress | str:
    if isinstance(work, Study):
        return Progress(min(int(100 * work.progress), 99), pickle.dumps(work))
    return msgspec.json.encode(work).decode()
