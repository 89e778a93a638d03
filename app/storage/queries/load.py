"""Reading tables and matches back."""

from collections import Counter
from typing import TypeVar

import msgspec
from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, case, exists, func, select

from app.storage import models, rows
from app.storage.queries import unindexed
from app.storage.statements import table_of
from engine import games
from engine.game import AnyGame, Options, Seating

RowT = TypeVar("RowT", bound=rows.Row | rows.LogRow)


class StoredMatch(Struct, frozen=True):
    row: rows.MatchRow
    players: list[rows.PlayerRow]
    actions: list[rows.ActionRow]
    races: list[rows.RaceRow]
    seat_changes: list[rows.SeatChangeRow]


class StoredTable(Struct, frozen=True):
    row: rows.TableRow
    members: list[rows.MemberRow]
    chat: list[rows.ChatRow] = []
    match: StoredMatch | None = None
    credentials: list[rows.CredentialRow] = []
    tournament: rows.TournamentRow | None = None


class UnreadableMatch(Exception):
    """A stored match cannot be resumed. The message holds no secret, so it can be logged."""


def stored_deal(stored: StoredMatch) -> tuple[AnyGame, Options, Seating, bytes]:
    """The game, options, seating and seed from which a stored match was dealt."""
    row = stored.row
    game = games.find(row.game, row.rules_version)
    if game is None:
        raise UnreadableMatch(
            f"match {row.id} needs version {row.rules_version} of the rules of {row.game!r}, "
            "which this version of Tablée lacks"
        )
    colours = tuple(player.colour for player in stored.players)
    seating = Seating(colours, row.first_seat if row.first_named else None)
    return game, msgspec.convert(row.options, game.options), seating, bytes.fromhex(row.seed)


def fetch(connection: Connection, kind: type[RowT], where: ColumnElement[bool]) -> list[RowT]:
    """The rows that match, in key order, with their types checked."""
    table = table_of(kind)
    fields = kind.__struct_fields__
    query = select(*(table.c[name] for name in fields)).where(where).order_by(*table.primary_key)
    return [
        msgspec.convert(dict(zip(fields, found, strict=True)), kind)
        for found in connection.execute(query).all()
    ]


def load_people(connection: Connection, code: str) -> StoredTable | None:
    """A table, its members and its tournament, without its chat and its match."""
    found = fetch(connection, rows.TableRow, models.Table.code == code)
    if not found:
        return None
    members = fetch(connection, rows.MemberRow, models.Member.table_code == code)
    tournament = load_tournament(connection, code) if found[0].tournament else None
    return StoredTable(found[0], members, tournament=tournament)


def match_length(connection: Connection, code: str) -> tuple[str, int]:
    """A table's status, and how many actions loading it would replay."""
    table, action = models.Table, models.Action
    length = select(func.max(action.version)).where(action.match_id == table.match_id)
    query = select(table.status, length.scalar_subquery()).where(table.code == code)
    found = connection.execute(query).first()
    return (found[0], found[1] or 0) if found else ("lobby", 0)


def load_table(connection: Connection, code: str) -> StoredTable | None:
    table = load_people(connection, code)
    if table is None:
        return None
    chat = fetch(connection, rows.ChatRow, models.ChatLine.table_code == code)
    match = load_match(connection, table.row.match_id) if table.row.match_id else None
    credentials = fetch(connection, rows.CredentialRow, models.Credential.table_code == code)
    chat.sort(key=lambda line: line.n)
    credentials.sort(key=lambda credential: credential.n)
    if table.row.matches:
        wins, table.row.matches = count_wins(connection, code)
        for member in table.members:
            member.wins = wins.get(member.id, 0)
    return StoredTable(table.row, table.members, chat, match, credentials, table.tournament)


def listed_status() -> ColumnElement[str]:
    """A table's status in a list. One that holds a tournament is in play, with no match itself."""
    table, tournament = models.Table, models.Tournament
    its_own = tournament.table_code == table.code, tournament.n == table.tournament
    is_on = exists().where(*its_own, tournament.status != "over")
    return case((is_on, "playing"), else_=table.status)


def load_tournament(connection: Connection, code: str) -> rows.TournamentRow | None:
    """The tournament that this table is playing or showing."""
    n = select(models.Table.tournament).where(models.Table.code == code).scalar_subquery()
    wanted = (models.Tournament.table_code == code) & (models.Tournament.n == n)
    return next(iter(fetch(connection, rows.TournamentRow, wanted)), None)


def count_wins(connection: Connection, code: str) -> tuple[dict[int, int], int]:
    """The wins by member, bots included, and the number of this table's finished matches."""
    match, player = models.Match, models.Player
    finished = match.table_code == code, unindexed(match.status) == "finished"
    winners = select(player.counts_for, player.member, player.bot).join(match).where(player.won)
    wins = Counter(
        member if bot else counts_for
        for counts_for, member, bot in connection.execute(winners.where(*finished))
    )
    matches = connection.scalar(select(func.count()).select_from(match).where(*finished))
    return {member: n for member, n in wins.items() if member is not None}, matches or 0


def load_seasons(connection: Connection, code: str) -> list[rows.Season]:
    stored = connection.scalar(select(models.Table.seasons).where(models.Table.code == code))
    return msgspec.convert(stored or [], list[rows.Season])


def load_match(connection: Connection, match_id: str) -> StoredMatch | None:
    found = fetch(connection, rows.MatchRow, models.Match.id == match_id)
    if not found:
        return None
    return StoredMatch(
        found[0],
        fetch(connection, rows.PlayerRow, models.Player.match_id == match_id),
        fetch(connection, rows.ActionRow, models.Action.match_id == match_id),
        fetch(connection, rows.RaceRow, models.Race.match_id == match_id),
        fetch(connection, rows.SeatChangeRow, models.SeatChange.match_id == match_id),
    )
