"""A tournament's side tables and results, as they are stored now."""

from dataclasses import dataclass

from sqlalchemy import Connection, Integer, func, select

from app.storage.models import Match, Player, Table
from app.storage.queries.load import load_tournament
from app.storage.queries.standings import standings


@dataclass(frozen=True)
class StoredSide:
    code: str
    playing: bool
    scores: list[int]
    wanted: bool
    """False once its round has been replaced, or its tournament has ended."""


@dataclass(frozen=True)
class Results:
    """Of tournament `n`, read while it was in this `round`."""

    n: int
    round: int
    playing: bool
    """Whether one of its matches is still being played."""
    scores: dict[int, float]
    tallies: dict[int, tuple[int, int]]
    """By member, their finished matches and wins at the parent table."""
    matches: int
    took_part: tuple[int, ...]
    """The members for whom a match of this round counts."""


def side_tables_of(connection: Connection, codes: list[str]) -> list[str]:
    parents = select(Table.code, Table.parent).where(Table.parent.is_not(None))
    return [side for side, parent in connection.execute(parents) if parent in codes]


def parent_of(connection: Connection, code: str) -> str | None:
    return connection.scalar(select(Table.parent).where(Table.code == code))


def stored_sides(connection: Connection, parent: str, ended_before: int) -> list[StoredSide]:
    """A finished match stays on show for a moment after its tournament, until `ended_before`."""
    tournament = load_tournament(connection, parent)
    latest = {side.code for side in tournament.tables} if tournament else set()
    ended_at = tournament.ended_at if tournament else None
    query = select(Table.code, Table.status, Player.score).where(Table.parent == parent)
    found: dict[str, StoredSide] = {}
    seats = query.outerjoin(Player, Player.match_id == Table.match_id).order_by(Player.seat)
    for code, status, score in connection.execute(seats):
        playing = status == "playing"
        wanted = code in latest and (ended_at is None or (not playing and ended_at > ended_before))
        found.setdefault(code, StoredSide(code, playing, [], wanted)).scores.append(score or 0)
    return list(found.values())


def results(connection: Connection, parent: str) -> Results | None:
    tournament = load_tournament(connection, parent)
    if tournament is None:
        return None
    lines = standings(connection, parent, tournament=tournament.n)
    own = Match.table_code == parent
    playing = select(Match.id).where(
        own, Match.tournament == tournament.n, Match.status == "playing"
    )
    finished = own, Match.status == "finished"
    tally = select(Player.counts_for, func.count(), func.sum(Player.won.cast(Integer))).join(Match)
    tallies = connection.execute(tally.where(*finished).group_by(Player.counts_for))
    sides = Table.code.in_([side.code for side in tournament.tables])
    movers = select(Player.counts_for).join(Table, Table.match_id == Player.match_id).where(sides)
    return Results(
        tournament.n,
        tournament.round,
        connection.scalar(playing.limit(1)) is not None,
        {line.member: line.score for line in lines},
        {member: (matches, wins) for member, matches, wins in tallies if member is not None},
        connection.scalar(select(func.count()).select_from(Match).where(*finished)) or 0,
        tuple(sorted(member for member in connection.scalars(movers) if member is not None)),
    )
