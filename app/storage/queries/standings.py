"""A table's standings. They are computed from its finished matches, and are not stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, false, select
from sqlalchemy.orm import aliased

from app.storage.models import Match, Member, Player
from app.storage.queries import unindexed
from app.storage.queries.access import may_read
from app.storage.queries.load import fetch, load_seasons
from app.storage.rows import MemberRow, MemberStatus

RANKED_AFTER = 3
"""How many matches against people a member needs, to be ranked in a season."""

Measure = Literal["points", "share", "score"]


@dataclass
class HeadToHead:
    """How often the member who asks finished ahead of this member, level, and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Standing:
    """One member's results. Bots get no line.

    `points` are one for each person beaten, and a half for each tie. Each match also gives the
    share of opponents beaten, from 0 to 1: `score` is the sum of those, and `share` their mean. A
    bot counts as an opponent only in a tournament. `best` is their best score in each game, in
    matches where the highest score wins.
    """

    member: int
    name: str
    rank: int | None = None
    """Equal results get the same rank. None in a season, until they have played enough."""
    matches: int = 0
    wins: int = 0
    points: float = 0
    contested: int = 0
    """How many of their matches had an opponent, and so count towards `share`."""
    score: float = 0
    share: float = 0
    best: dict[str, int] = field(default_factory=dict)
    versus: HeadToHead = field(default_factory=HeadToHead)
    status: MemberStatus = "left"
    merged: list[int] = field(default_factory=list)
    """The other members whose results are counted on this line."""


class SeatResult(NamedTuple):
    """How one seat did in one match. `member` is None if a bot made most of its moves."""

    match: str
    game: str
    status: str
    started_at: int
    tournament: int | None
    member: int | None
    name: str
    score: int
    won: bool


def standings(
    connection: Connection,
    code: str,
    *,
    me: int | None = None,
    game: str | None = None,
    since: int | None = None,
    opened_by: Sequence[str] | None = None,
    season: int | None = None,
    tournament: int | None = None,
) -> list[Standing]:
    """With `opened_by`, they count only the matches that those credentials may read."""
    started_at = unindexed(Match.started_at)
    wanted = [started_at >= (since or 0), *([unindexed(Match.game) == game] if game else [])]
    if opened_by:
        wanted.append(may_read(opened_by))
    if season:
        starts = [each.started_at for each in load_seasons(connection, code)][season - 1 :]
        wanted.append(started_at >= starts[0] if starts else false())
        wanted += [started_at < end for end in starts[1:2]]
    if tournament:
        wanted.append(Match.tournament == tournament)
    members = fetch(connection, MemberRow, Member.table_code == code)
    measure: Measure = "score" if tournament else "share" if season else "points"
    return tally(results_at(connection, code, *wanted), members, measure, me)


def have_met(connection: Connection, code: str, some: list[int], others: list[int]) -> bool:
    """Whether one match counts both for one of `some` and for another of `others`."""
    one, other = aliased(Player), aliased(Player)
    seats = select(Match.id).join(one).join(other, other.match_id == Match.id)
    both = one.counts_for.in_(some), other.counts_for.in_(others), one.seat != other.seat
    finished = Match.table_code == code, unindexed(Match.status) == "finished"
    return connection.scalar(seats.where(*finished, *both).limit(1)) is not None


def results_at(
    connection: Connection, code: str, *wanted: ColumnElement[bool]
) -> list[list[SeatResult]]:
    """By match, oldest first: those that finished, and a tournament's that were stopped."""
    # `unindexed` makes the planner start from the index of this table's matches.
    status, started_at = unindexed(Match.status), unindexed(Match.started_at)
    stopped = Match.tournament.is_not(None) & status.not_in(("playing", "closed"))
    facts = Match.id, Match.game, Match.status, Match.started_at, Match.tournament
    query = (
        select(*facts, Player.counts_for, Player.name, Player.score, Player.won)
        .join(Player)
        .where(Match.table_code == code, (status == "finished") | stopped, *wanted)
        .order_by(started_at, unindexed(Match.id))
    )
    seats = map(SeatResult._make, connection.execute(query))
    return [list(of_match) for _, of_match in groupby(seats, lambda seat: seat.match)]


def tally(
    matches: Iterable[Sequence[SeatResult]],
    members: Sequence[MemberRow],
    measure: Measure,
    me: int | None = None,
) -> list[Standing]:
    """Best first. A match that was stopped counts only for a tournament's `score`, as a tie."""
    lines = {member.id: member.merged_into for member in members if member.merged_into is not None}
    found: dict[int, Standing] = {}
    for seats in matches:
        if seats[0].status == "finished":
            _add_match(found, seats, lines, me if me is None else lines.get(me, me))
        elif measure == "score":
            _add_match(found, [seat._replace(score=0) for seat in seats], lines, None)
    for member in members:
        if member.id in found:
            found[member.id].name, found[member.id].status = member.name, member.status
        elif member.merged_into in found:
            found[member.merged_into].merged.append(member.id)
    for line in found.values():
        # Rounded, so that equal sums of fifths and quarters compare as equal.
        line.share = round(line.score / (line.contested or 1), 6)
        line.score = round(line.score, 6)
    return _ranked(found.values(), measure)


def _ranked(lines: Iterable[Standing], measure: Measure) -> list[Standing]:
    def merit(line: Standing) -> tuple[bool, float]:
        return measure != "share" or line.contested >= RANKED_AFTER, getattr(line, measure)

    in_order = sorted(lines, key=lambda each: (merit(each), each.wins, -each.matches), reverse=True)
    ranks: dict[tuple[bool, float], int] = {}
    for place, line in enumerate(in_order, 1):
        line.rank = ranks.setdefault(merit(line), place) if merit(line)[0] else None
    return in_order


def _add_match(
    found: dict[int, Standing], seats: Sequence[SeatResult], lines: dict[int, int], me: int | None
) -> None:
    """`lines` maps each merged member to the member on whose line they are counted."""
    # In some variants the lowest score wins. The winner's score shows whether this is one.
    top = max(each.score for each in seats)
    sign = -1 if any(each.won and each.score < top for each in seats) else 1

    def result(seat: SeatResult) -> tuple[bool, int]:
        return seat.won, sign * seat.score

    # If one line had two seats in this match, its better result is the one that stays.
    worst_first = sorted(seats, key=result)
    people = {lines.get(s.member, s.member): s for s in worst_first if s.member is not None}
    among_people = sorted(map(result, people.values()))
    field = among_people if seats[0].tournament is None else list(map(result, worst_first))
    mine = result(people[me]) if me in people else None
    for member, seat in sorted(people.items()):
        if member not in found:
            found[member] = Standing(member, seat.name)
        line, own = found[member], result(seat)
        line.name = seat.name
        line.matches += 1
        line.wins += seat.won
        line.points += _beaten(own, among_people)
        if len(field) > 1:
            line.contested += 1
            line.score += _beaten(own, field) / (len(field) - 1)
        if sign > 0:
            line.best[seat.game] = max(seat.score, line.best.get(seat.game, seat.score))
        if mine and member != me:
            line.versus.ahead += mine > own
            line.versus.level += mine == own
            line.versus.behind += mine < own


def _beaten(own: tuple[bool, int], in_order: list[tuple[bool, int]]) -> float:
    return in_order.index(own) + (in_order.count(own) - 1) / 2
