"""Turning writes into as few statements as possible."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import astuple
from sqlalchemy import Connection, Executable, Table, bindparam, delete, update
from sqlalchemy.dialects import postgresql, sqlite

from app.storage import models, rows
from app.storage.queries.erase import delete_table

# Parents come before their children, for the foreign keys.
MODELS: dict[type[Struct], type[models.Base]] = {
    rows.TableRow: models.Table,
    rows.TournamentRow: models.Tournament,
    rows.MemberRow: models.Member,
    rows.CredentialRow: models.Credential,
    rows.ChatRow: models.ChatLine,
    rows.MatchRow: models.Match,
    rows.PlayerRow: models.Player,
    rows.ActionRow: models.Action,
    rows.RoundScoreRow: models.RoundScore,
    rows.RaceRow: models.Race,
    rows.SeatChangeRow: models.SeatChange,
}

_DROPS: dict[type[Struct], Executable] = {
    rows.DropMember: delete(models.Member).where(
        models.Member.table_code == bindparam("table_code"), models.Member.id == bindparam("id")
    ),
    rows.DropCredential: delete(models.Credential).where(
        models.Credential.table_code == bindparam("table_code"),
        models.Credential.digest == bindparam("digest"),
    ),
    rows.DropChat: delete(models.ChatLine).where(
        models.ChatLine.table_code == bindparam("table_code"),
        models.ChatLine.slot == bindparam("slot"),
    ),
}
_ORDER = [*MODELS, rows.UpdateTable, *_DROPS, rows.DropTable]
_UPDATE_TABLE = update(models.Table).where(models.Table.code == bindparam("wanted"))
_ROWS_A_STATEMENT = 64
"""SQLite before 3.32 accepts at most 999 values in a statement."""


def table_of(kind: type[Struct]) -> Table:
    return models.Base.metadata.tables[MODELS[kind].__tablename__]


def write(connection: Connection, writes: Iterable[rows.Write], *, again: bool = False) -> None:
    """Execute the writes. Pass `again` if they may already be committed, to make repeating safe."""
    groups: defaultdict[type[Struct], list[Any]] = defaultdict(list)
    for each in writes:
        groups[type(each)].append(each)
    for kind in sorted(groups, key=_ORDER.index):
        if issubclass(kind, rows.LogRow):
            _append(connection, kind, groups[kind], again)
        elif kind is rows.UpdateTable:
            changes = [to_builtins(each.row) for each in groups[kind]]
            for change in changes:
                change["wanted"] = change.pop("code")
            connection.execute(_UPDATE_TABLE, changes)
        elif kind is rows.DropTable:
            for each in groups[kind]:
                delete_table(connection, each.table_code)
        else:
            statement = _DROPS[kind] if kind in _DROPS else _upsert(kind, connection.dialect.name)
            connection.execute(statement, [to_builtins(row) for row in groups[kind]])


def _append(connection: Connection, kind: type[Struct], log: list[Struct], again: bool) -> None:
    """Insert log rows. These are most of all writes, so they bypass SQLAlchemy's processing.

    One statement inserts many rows. With one row at a time, the driver would have to wait for the
    GIL after each.
    """
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    for start in range(0, len(log), _ROWS_A_STATEMENT):
        some = log[start : start + _ROWS_A_STATEMENT]
        values = tuple(chain.from_iterable(map(astuple, some)))
        connection.exec_driver_sql(_insert(kind, len(some), mark, again), values)


@cache
def _insert(kind: type[Struct], count: int, mark: str, again: bool) -> str:
    columns = ", ".join(f'"{name}"' for name in kind.__struct_fields__)
    values = ", ".join([f"({', '.join([mark] * len(kind.__struct_fields__))})"] * count)
    # A log is never rewritten: a second action for one version must fail.
    conflict = " ON CONFLICT DO NOTHING" if again else ""
    return f"INSERT INTO {table_of(kind).name} ({columns}) VALUES {values}{conflict}"


@cache
def _upsert(kind: type[Struct], dialect: str) -> Executable:
    table = table_of(kind)
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    key = [column.name for column in table.primary_key]
    rest = {name: insert.excluded[name] for name in kind.__struct_fields__ if name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=rest)
