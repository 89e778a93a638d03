"""Queries about stored tables for the console: searching them, their size, and their members."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from sqlalchemy import ColumnElement, Connection, LargeBinary, Select, func, or_, select

from app.storage.models import Action, ChatLine, Match, Member, Table
from app.storage.queries.competitions import Competition, of_table
from app.storage.queries.console.directory import members_at
from app.storage.queries.load import listed_status, load_people
from app.storage.queries.standings import Standing, standings
from app.storage.rows import Closer, MemberRow, Status
from engine.game import Level

Order = Literal["recent", "size"]

# The bytes that SQLite uses, with indexes, for a match without its actions, for one action, and for
# an empty chat line.
_MATCH_BYTES, _ACTION_BYTES, _LINE_BYTES = 1000, 100, 60
_MOST_TITLES = 500
"""If a search matches more distinct titles than this, only the most recently used ones count."""


@dataclass(frozen=True, slots=True)
class Size:
    """A table's size. The counts are exact. `chat_bytes` and the total `bytes` are estimates."""

    matches: int
    actions: int
    chat_lines: int
    chat_bytes: int
    bytes: int


@dataclass(frozen=True, slots=True)
class TableSummary:
    """A table in a list. `people` are its members, without bots or anyone waiting to be let in."""

    code: str
    title: str
    game: str
    status: Status | Literal["closed"]
    created_at: int
    active_at: int
    people: list[str]
    size: Size


Role = Literal["host", "player", "spectator", "waiting", "gone", "removed", "forgotten"]


@dataclass(frozen=True, slots=True)
class Person:
    """A member. One who is `forgotten` is named only in the table's matches or chat."""

    member: int
    name: str
    bot: Level | None
    role: Role
    person: str | None
    erased: bool


@dataclass(frozen=True)
class TableSheet:
    """A table's page in the console. `closed_by` is null while the table is open."""

    summary: TableSummary
    closed_by: Closer | None
    reason: str
    members: list[Person]
    standings: list[Standing]
    seasons: list[Competition]
    tournaments: list[Competition]


@dataclass(frozen=True)
class TableSearch:
    """Finds the tables whose code starts with `code`, or whose title passes `fits_title`."""

    code: str
    fits_title: Callable[[str], bool]


def find_tables(
    connection: Connection, search: TableSearch | None, order: Order, limit: int, offset: int
) -> list[TableSummary]:
    query = select(Table.code).where(Table.parent.is_(None), Table.daily.is_(None))
    if search:
        # SQLite and PostgreSQL cannot ignore case, accents and dashes as our search does, so each
        # distinct title is compared in Python.
        titles = select(Table.title).where(Table.title != "").group_by(Table.title)
        latest = connection.scalars(titles.order_by(func.max(Table.active_at).desc())).all()
        fitting = list(filter(search.fits_title, latest))[:_MOST_TITLES]
        coded = [Table.code.startswith(search.code)] if search.code else []
        query = query.where(or_(Table.title.in_(fitting), *coded))
    rank = _bytes(connection) if order == "size" else Table.active_at
    page = query.order_by(rank.desc(), Table.code).limit(limit).offset(offset)
    return table_summaries(connection, connection.scalars(page).all())


def table_summaries(connection: Connection, codes: Sequence[str]) -> list[TableSummary]:
    """Returns the summaries of these tables, in the order of `codes`."""
    present: defaultdict[str, list[str]] = defaultdict(list)
    people = Member.table_code.in_(codes), Member.status == "present", Member.bot.is_(None)
    members = select(Member.table_code, Member.name).where(*people)
    for code, name in connection.execute(members.order_by(Member.id)):
        present[code].append(name)
    figures = (
        _over_matches(func.count()),
        _over_matches(func.sum(_actions())),
        _over_chat(func.count()),
        _over_chat(func.sum(_line_bytes(connection))),
        _bytes(connection),
    )
    facts = Table.code, Table.title, Table.game, listed_status(), Table.closed_by
    query = select(*facts, Table.created_at, Table.active_at, *figures)
    found = {}
    for row in connection.execute(query.where(Table.code.in_(codes))):
        code, title, game, status, closed, created_at, active_at, *size = row
        state = "closed" if closed else cast(Status, status)
        found[code] = TableSummary(
            code, title, game, state, created_at, active_at, present[code], Size(*map(int, size))
        )
    return [found[code] for code in codes if code in found]


def load_table_sheet(connection: Connection, code: str) -> TableSheet | None:
    stored = load_people(connection, code)
    if stored is None:
        return None
    (summary,) = table_summaries(connection, [code])
    rows = {member.id: member for member in stored.members}
    members = [
        Person(
            each.member,
            each.name,
            row.bot if row else None,
            _role(row, stored.row.owner) if row else "forgotten",
            each.person,
            erased=not each.names,
        )
        for each in members_at(connection, [code])[code]
        if (row := rows.get(each.member)) or (each.names and not each.bot)
    ]
    lines, played = standings(connection, code), of_table(connection, code)
    return TableSheet(
        summary,
        stored.row.closed_by,
        stored.row.closed_reason,
        members,
        lines,
        played.seasons,
        played.tournaments,
    )


def titles_of(connection: Connection, codes: Sequence[str]) -> dict[str, str]:
    """By code, the most recently used table first."""
    query = select(Table.code, Table.title).where(Table.code.in_(codes))
    return dict(connection.execute(query.order_by(Table.active_at.desc())).all())


def _role(member: MemberRow, host: int) -> Role:
    if member.awaits_host:
        return "waiting"
    if member.status == "removed":
        return "removed"
    if member.status == "left" or member.away == "left":
        return "gone"
    if member.id == host:
        return "host"
    return "spectator" if member.seat is None else "player"


def _bytes(connection: Connection) -> ColumnElement[int]:
    matches = _over_matches(func.sum(_MATCH_BYTES + _ACTION_BYTES * _actions()))
    return matches + _over_chat(func.sum(_line_bytes(connection)))


def _actions() -> ColumnElement[int]:
    """A match's number of actions. `length` is null until it ends, so its last version is used."""
    so_far = select(func.max(Action.version)).where(Action.match_id == Match.id).correlate(Match)
    return func.coalesce(Match.length, so_far.scalar_subquery(), 0)


def _line_bytes(connection: Connection) -> ColumnElement[int]:
    if connection.dialect.name == "sqlite":
        text = func.length(ChatLine.text.cast(LargeBinary))
    else:
        text = func.octet_length(ChatLine.text)
    return func.coalesce(text, 0) + _LINE_BYTES


def _over_matches(total: ColumnElement[int]) -> ColumnElement[int]:
    return _per_table(select(total).select_from(Match).where(Match.table_code == Table.code))


def _over_chat(total: ColumnElement[int]) -> ColumnElement[int]:
    return _per_table(select(total).select_from(ChatLine).where(ChatLine.table_code == Table.code))


def _per_table(total: Select[int]) -> ColumnElement[int]:
    return func.coalesce(total.correlate(Table).scalar_subquery(), 0)
