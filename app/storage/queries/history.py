"""Searching past matches. These queries only read rows, and never replay a match."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from sqlalchemy import Connection, Select, exists, literal, select, tuple_

from app.storage import models, rows
from app.storage.queries import unindexed
from app.storage.queries.access import may_read
from app.storage.queries.load import fetch
from engine.game import Level

MatchStatus = Literal["playing", rows.Ending]

LOOK_AHEAD = 20
"""A search by name first scans the newest matches: this many for each result that it needs."""


@dataclass(frozen=True, slots=True)
class Summary:
    """A match in a list. `players`, `scores` and `bots` are by seat, and `winners` lists seats."""

    id: str
    table: str
    game: str
    status: MatchStatus
    started_at: int
    ended_at: int | None
    length: int | None
    players: list[str]
    scores: list[int]
    winners: list[int]
    bots: list[Level | None]
    table_title: str
    tournament: int | None


@dataclass(frozen=True)
class Name:
    """Part of a player's name as typed, and the function that turns it into a `search_name`."""

    typed: str
    searchable: Callable[[str], str]


@dataclass(frozen=True)
class Search:
    game: str | None = None
    status: MatchStatus | None = None
    since: int | None = None
    before: int | None = None
    name: Name | None = None
    tables: Sequence[str] | None = None
    opened_by: Sequence[str] | None = None
    """Only the matches that one of these credentials may read."""
    tournament: int | None = None
    ended: bool = False
    """Leave out matches that are being played."""


Cursor = tuple[int, str]
"""A position in a list of matches: a match's start time, then its id."""


def find_matches(
    connection: Connection, search: Search, limit: int, after: Cursor | None = None
) -> list[Summary]:
    """Returns a page of matches, newest first. With a cursor, any page is as fast as the first."""
    match = models.Match
    query = select(match.id).order_by(match.started_at.desc(), match.id.desc())
    # The overview's index starts with game and status, but is not sorted by date. The planner must
    # not use it here.
    if search.game:
        query = query.where(unindexed(match.game) == search.game)
    if search.status:
        query = query.where(unindexed(match.status) == search.status)
    if search.tables is not None:
        query = query.where(match.table_code.in_(search.tables))
    if search.opened_by is not None:
        query = query.where(may_read(search.opened_by))
    if search.tournament:
        query = query.where(match.tournament == search.tournament)
    if search.ended:
        query = query.where(match.ended_at.is_not(None))
    if search.since is not None:
        query = query.where(match.started_at >= search.since)
    if search.before is not None:
        query = query.where(match.started_at < search.before)
    if after:
        cursor = tuple_(literal(after[0], match.started_at.type), literal(after[1]))
        query = query.where(tuple_(match.started_at, match.id) < cursor)
    if search.name:
        seated = _played_by(connection, query, search.name, limit)
        replaced = _given_up_by(connection, query, search.name, limit)
        return summaries(connection, [*seated, *replaced])[:limit]
    return summaries(connection, connection.scalars(query.limit(limit)).all())


def _played_by(
    connection: Connection, matches: Select[str], name: Name, limit: int
) -> Sequence[str]:
    """The ids of the matches that have a player with this name.

    A common name fills a page from the newest matches, so those are tried first. For a rare name,
    it is faster to scan the whole index of names once.
    """
    player = models.Player
    named = player.search_name.contains(name.searchable(name.typed), autoescape=True)
    theirs = exists().where(player.match_id == models.Match.id, named)
    near = connection.execute(matches.add_columns(theirs).limit(limit * LOOK_AHEAD)).all()
    found = [match_id for match_id, played in near if played]
    if len(found) >= limit or len(near) < limit * LOOK_AHEAD:
        return found[:limit]
    anywhere = models.Match.id.in_(select(player.match_id).where(named))
    return connection.scalars(matches.where(anywhere).limit(limit)).all()


def _given_up_by(
    connection: Connection, matches: Select[str], name: Name, limit: int
) -> Sequence[str]:
    """The ids of the matches in which someone with this name left a seat that was given away.

    The new player takes over the seat's row, so the earlier name is only in the seat changes. Those
    have no `search_name` column. Few seats are ever given away, so the names are compared in
    Python.
    """
    change, part = models.SeatChange, name.searchable(name.typed)
    given = models.Match.id.in_(select(change.match_id).where(change.change == "seat_given"))
    # This makes the planner start from the few matches in which a seat was given away.
    went = unindexed(change.change).in_(("player_left", "player_removed"))
    departures = connection.execute(
        matches.add_columns(change.name).join(change).where(given, went)
    )
    found = (match_id for match_id, who in departures if part in name.searchable(who))
    return list(dict.fromkeys(found))[:limit]


def summaries(connection: Connection, ids: Sequence[str]) -> list[Summary]:
    """Returns the summaries of these matches, newest first."""
    m, p = models.Match, models.Player
    seats = select(p.match_id, p.name, p.score, p.won, p.bot).where(p.match_id.in_(ids))
    players = defaultdict(list)
    for player in connection.execute(seats.order_by(p.match_id, p.seat)):
        players[player.match_id].append(player)
    facts = select(
        m.id,
        m.table_code,
        m.game,
        m.status,
        m.started_at,
        m.ended_at,
        m.length,
        models.Table.title,
        m.tournament,
    ).join(models.Table)
    found = connection.execute(
        facts.where(m.id.in_(ids)).order_by(m.started_at.desc(), m.id.desc())
    )
    return [
        Summary(
            key,
            table,
            game,
            cast(MatchStatus, status),
            start,
            end,
            length,
            [player.name for player in players[key]],
            [player.score for player in players[key]],
            [seat for seat, player in enumerate(players[key]) if player.won],
            [player.bot for player in players[key]],
            title,
            tournament,
        )
        for key, table, game, status, start, end, length, title, tournament in found
    ]


def round_scores(connection: Connection, match_id: str) -> list[list[int]]:
    rounds: defaultdict[int, list[int]] = defaultdict(list)
    for row in fetch(connection, rows.RoundScoreRow, models.RoundScore.match_id == match_id):
        rounds[row.round].append(row.score)
    return list(rounds.values())


def table_of_match(connection: Connection, match_id: str) -> str | None:
    return connection.scalar(select(models.Match.table_code).where(models.Match.id == match_id))
