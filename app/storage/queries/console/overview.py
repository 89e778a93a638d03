"""The statistics for the console's charts. The counts of matches are read from indexes only."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sqlalchemy import BigInteger, Connection, column, func, select, values

from app.clock import DAY_MS
from app.storage.models import Match
from app.storage.queries import unindexed
from app.storage.queries.console.tables import TableSummary, table_summaries

LENGTH_BOUNDS_MINUTES = (5, 10, 20, 30, 60)
BUSIEST_TABLES = 5


@dataclass(frozen=True)
class SeatWins:
    """Wins by seat, in the finished matches with this number of players.

    `wins[0]` is for the seat that played first. A shared win is split between the winners, so
    `wins` adds up to `matches`.
    """

    players: int
    matches: int
    wins: list[float]


@dataclass(frozen=True)
class GameFigures:
    """One game's statistics.

    `lengths` is a histogram of how long finished matches took. It has one count for each of
    `length_bounds_minutes`, and a last count for longer matches.
    """

    game: str
    statuses: dict[str, int]
    lengths: list[int]
    seats: list[SeatWins]


@dataclass(frozen=True)
class BusyTable:
    """A table, and how many matches were started there in the period."""

    table: TableSummary
    matches: int


@dataclass(frozen=True)
class Overview:
    """`per_day` counts the matches started on each day from `since`."""

    since: int
    per_day: list[int]
    length_bounds_minutes: tuple[int, ...]
    games: list[GameFigures]
    busiest: list[BusyTable]


@dataclass
class _Tally:
    statuses: Counter[str] = field(default_factory=Counter)
    under: Counter[int] = field(default_factory=Counter)
    sizes: Counter[int] = field(default_factory=Counter)
    wins: defaultdict[tuple[int, int], float] = field(default_factory=lambda: defaultdict(float))

    def figures(self, game: str) -> GameFigures:
        so_far = [0, *(self.under[bound] for bound in LENGTH_BOUNDS_MINUTES), self.sizes.total()]
        seats = [
            SeatWins(players, matches, [self.wins[players, place] for place in range(players)])
            for players, matches in sorted(self.sizes.items())
        ]
        return GameFigures(game, dict(self.statuses), [b - a for a, b in pairwise(so_far)], seats)


def overview(
    connection: Connection, since: int, days: int, midnights: Sequence[int] = ()
) -> Overview:
    """A day lasts 24 hours, unless one of `midnights` is near its end. Then it ends there."""
    bounds = [since]
    for _ in range(days):
        end = bounds[-1] + DAY_MS
        bounds.append(next((each for each in midnights if abs(each - end) < DAY_MS / 2), end))
    columns = column("since", BigInteger), column("before", BigInteger)
    day = values(*columns, name="days", literal_binds=True).data([*pairwise(bounds)]).cte()
    # Each day is counted as a range of the index, because GROUP BY would sort every match.
    that_day = Match.started_at >= day.c.since, Match.started_at < day.c.before
    count = select(func.count()).where(*that_day).correlate(day).scalar_subquery()
    per_day = list(connection.scalars(select(count).select_from(day).order_by(day.c.since)))
    before = bounds[-1]
    games, busiest = _by_game(connection, since, before), _busiest(connection, since, before)
    return Overview(since, per_day, LENGTH_BOUNDS_MINUTES, games, busiest)


def _busiest(connection: Connection, since: int, before: int) -> list[BusyTable]:
    in_period = unindexed(Match.started_at).between(since, before - 1)
    counts = select(Match.table_code, func.count()).where(in_period).group_by(Match.table_code)
    top = counts.order_by(func.count().desc(), Match.table_code).limit(BUSIEST_TABLES)
    matches = {code: count for code, count in connection.execute(top)}  # noqa: C416
    return [BusyTable(each, matches[each.code]) for each in table_summaries(connection, [*matches])]


def _by_game(connection: Connection, since: int, before: int) -> list[GameFigures]:
    kind = Match.game, Match.status, Match.players, Match.first_seat, Match.winning_seats
    lasted = Match.ended_at - Match.started_at
    shorter = (func.count().filter(lasted < bound * 60_000) for bound in LENGTH_BOUNDS_MINUTES)
    # This keeps the planner on the index that is already sorted by the grouped columns.
    in_period = unindexed(Match.started_at).between(since, before - 1)
    groups = select(*kind, func.count(), *shorter).where(in_period).group_by(*kind)

    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for game, status, players, first, winning_seats, count, *under in connection.execute(groups):
        tally = tallies[game]
        tally.statuses[status] += count
        if status == "finished":
            tally.sizes[players] += count
            tally.under.update(dict(zip(LENGTH_BOUNDS_MINUTES, under, strict=True)))
            for seat in range(players):
                if winning_seats >> seat & 1:
                    tally.wins[players, (seat - first) % players] += (
                        count / winning_seats.bit_count()
                    )
    return [tally.figures(game) for game, tally in sorted(tallies.items())]
