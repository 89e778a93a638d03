"""A table's seasons and tournaments, each with its champion. They are computed, like standings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from sqlalchemy import ColumnElement, Connection, select

from app.storage.models import Match, Member, Tournament
from app.storage.queries import unindexed
from app.storage.queries.load import fetch, load_seasons
from app.storage.queries.standings import Measure, SeatResult, results_at, tally
from app.storage.rows import MemberRow


@dataclass(frozen=True)
class Competition:
    """`ended_at` is null while it goes on. `champions` are all those who are ranked first."""

    n: int
    title: str
    game: str | None
    started_at: int
    ended_at: int | None
    matches: int
    champions: list[str]


@dataclass(frozen=True)
class Competitions:
    """Each list has the latest first. Those that ended without a match are left out."""

    seasons: list[Competition]
    tournaments: list[Competition]


def of_table(connection: Connection, code: str) -> Competitions:
    in_seasons = load_seasons(connection, code)
    counted: ColumnElement[bool] = Match.tournament.is_not(None)
    if in_seasons:
        counted |= unindexed(Match.started_at) >= in_seasons[0].started_at
    matches = results_at(connection, code, counted)
    members = fetch(connection, MemberRow, Member.table_code == code)

    def outcome(own: list[list[SeatResult]], measure: Measure) -> tuple[int, list[str]]:
        return len(own), [line.name for line in tally(own, members, measure) if line.rank == 1]

    def seasons() -> Iterator[Competition]:
        ends = (season.started_at for season in in_seasons[1:])
        for n, (season, end) in enumerate(zip_longest(in_seasons, ends), 1):
            start = season.started_at
            own = [seats for seats in matches if start <= seats[0].started_at < (end or math.inf)]
            yield Competition(n, season.title, None, start, end, *outcome(own, "share"))

    def tournaments() -> Iterator[Competition]:
        facts = select(Tournament.n, Tournament.game, Tournament.started_at, Tournament.ended_at)
        query = facts.where(Tournament.table_code == code).order_by(Tournament.n)
        for n, game, start, end in connection.execute(query):
            own = [seats for seats in matches if seats[0].tournament == n]
            yield Competition(n, "", game, start, end, *outcome(own, "score"))

    def listed(found: Iterator[Competition]) -> list[Competition]:
        return [each for each in found if each.matches or each.ended_at is None][::-1]

    return Competitions(listed(seasons()), listed(tournaments()))
