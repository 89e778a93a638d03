"""The review of a match that has ended: how the scores changed, and its few turning points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from engine.game import Event, running_totals, told_to
from engine.record import Player, Race, Record, SeatChange, playback, rules_of
from engine.refusal import Refusal

SWINGS_TOLD = 3
LEAST_SHARE = 1 / 4
"""A swing or a race is told only if it moved the scores by this share of the largest swing."""

_Kind = Literal["swing", "lead", "highlight", "race"]


@dataclass(frozen=True, slots=True)
class Scores:
    """Each seat's running total, from this version until the next one listed."""

    version: int
    totals: list[int]


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A move that mattered.

    `events` are what a spectator was told, and `changes` are what each seat gained or lost. The
    kind `lead` is the move with which the winner went ahead and stayed ahead. The kind `highlight`
    is a move that the game singles out and gives a `name`. The move that settled the closest race
    has `race`, whatever its kind. `bots` are the seats whose latest move a bot had made.
    """

    version: int
    kind: _Kind
    events: Sequence[object]
    changes: list[int]
    swing: int
    bots: list[int]
    name: str | None = None
    race: Race | None = None


@dataclass(frozen=True)
class Review:
    """A match's review.

    `round_ends` lists the version at which each round ended. `players`, `seat_changes` and
    `winners` are copied from the record.
    """

    game: str
    players: list[Player]
    seat_changes: list[SeatChange]
    winners: list[int]
    round_ends: list[int]
    scores: list[Scores]
    turning_points: list[TurningPoint]


@dataclass(frozen=True, slots=True)
class _Move:
    version: int
    events: list[Event]
    totals: list[int]
    changes: list[int]
    rounds: int
    bots: list[int]

    @property
    def swing(self) -> int:
        """The largest change that this move made to the gap between any two seats."""
        return max(self.changes) - min(self.changes)

    def told_as(self, kind: _Kind) -> TurningPoint:
        return TurningPoint(self.version, kind, self.events, self.changes, self.swing, self.bots)


def review(record: Record, each_step: Callable[[], None] = lambda: None) -> Review:
    """Reviews a match, and calls `each_step` after each move.

    If the record has a flaw, the review covers the moves before the flaw.
    """
    moves: list[_Move] = []
    with suppress(Refusal):
        for move in _moves(record):
            moves.append(move)
            each_step()
    return Review(
        game=record.game,
        players=record.players,
        seat_changes=record.seat_changes,
        winners=record.winners,
        round_ends=[move.version for last, move in pairwise(moves) if move.rounds > last.rounds],
        scores=[
            Scores(move.version, move.totals)
            for move in moves
            if any(move.changes) or move.version in (0, len(moves) - 1)
        ],
        turning_points=sorted(_turning_points(record, moves), key=lambda point: point.version),
    )


def _moves(record: Record) -> Iterator[_Move]:
    before = None
    by_bot: dict[int, bool] = {}
    for version, (match, happenings) in enumerate(playback(record)):
        if version and (step := record.actions[version - 1]).seat is not None:
            by_bot[step.seat] = step.source != "player"
        bots = [seat for seat in by_bot if by_bot[seat]]
        totals = running_totals(match, len(record.players))
        changes = [now - then for now, then in zip(totals, before or totals, strict=True)]
        yield _Move(version, told_to(None, happenings), totals, changes, len(match.rounds()), bots)
        before = totals


def _turning_points(record: Record, moves: list[_Move]) -> Iterable[TurningPoint]:
    """Each thing that mattered, once."""
    told = {point.version: point for point in _lead(record, moves)}
    for paid, point in _highlights(record, moves):
        told.setdefault(paid.version, point)
    least = max((move.swing for move in moves), default=0) * LEAST_SHARE
    weighty = {move.version: move for move in moves if move.swing and move.swing >= least}
    swings = (move for move in weighty.values() if move.version not in told)
    for move in sorted(swings, key=_drama, reverse=True)[:SWINGS_TOLD]:
        told[move.version] = move.told_as("swing")

    points = {point.version: point for point in told.values()}
    mattered = {v: move.told_as("race") for v, move in weighty.items() if v not in told} | points
    races = (r for r in record.races if r.winner.seat is not None and r.version in mattered)
    if race := min(races, key=lambda each: each.margin_ms, default=None):
        points[race.version] = replace(mattered[race.version], race=race)
    return points.values()


def _drama(move: _Move) -> tuple[int, bool, int]:
    """Ranks moves by swing. Ties go to a move that cost someone points, then to the later move."""
    return move.swing, min(move.changes) < 0, move.version


def _lead(record: Record, moves: list[_Move]) -> Iterator[TurningPoint]:
    if len(record.winners) != 1 or not moves:
        return
    (winner,) = record.winners
    # In some variants the lowest score wins. The winner's score shows whether this is one.
    best = max if record.scores[winner] == max(record.scores) else min

    def leads(move: _Move) -> bool:
        top = best(move.totals)
        return move.totals[winner] == top and move.totals.count(top) == 1

    taken = [move for last, move in pairwise(moves) if leads(move) and not leads(last)]
    if taken and leads(moves[-1]):
        yield taken[-1].told_as("lead")


def _highlights(record: Record, moves: list[_Move]) -> Iterator[tuple[_Move, TurningPoint]]:
    """For each kind of highlight that the game names, yields the one with the largest swing.

    If a highlight changed no score itself, it is measured by the move that follows it. Each comes
    with the move that it is measured by.
    """
    found: dict[str, tuple[_Move, TurningPoint]] = {}
    for move, following in zip(moves, [*moves[1:], *moves[-1:]], strict=True):
        if name := rules_of(record).highlight(move.events):
            paid = move if move.swing else following
            if name not in found or paid.swing >= found[name][0].swing:
                point = move.told_as("highlight")
                found[name] = (
                    paid,
                    replace(point, changes=paid.changes, swing=paid.swing, name=name),
                )
    yield from found.values()
