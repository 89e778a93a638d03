"""Turning writes into as few statements as possible."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Executable, Table, bindparam, delete
from sqlalchemy.dialects import postgresql, sqlite

from app.storage import models, rows

# Parents come before their children, for the foreign keys.
MODELS: dict[type[Struct], type[models.Base]] = {
    rows.TableRow: models.Table,
    rows.MemberRow: models.Member,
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
    rows.DropTable: delete(models.Table).where(models.Table.code == bindparam("table_code")),
}


def table_of(kind: type[Struct]) -> Table:
    return models.Base.metadata.tables[MODELS[kind].__tablename__]


def write(connection: Connection, writes: Iterable[rows.Write], *, again: bool = False) -> None:
    """With `again`, these writes may have been committed before, and then they change nothing."""
    groups: defaultdict[type[Struct], list[dict[str, object]]] = defaultdict(list)
    for each in writes:
        groups[type(each)].append(asdict(each))
    for kind in (*MODELS, *_DROPS):
        if kind in groups:
            connection.execute(_statement(kind, connection.dialect.name, again), groups[kind])


@cache
def _statement(kind: type[Struct], dialect: str, again: bool) -> Executable:
    if kind in _DROPS:
        return _DROPS[kind]
    table = table_of(kind)
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if issubclass(kind, rows.LogRow):
        # A log is never rewritten: a second action for one version must fail.
        return insert.on_conflict_do_nothing() if again else insert
    key = [column.name for column in table.primary_key]
    rest = {name: insert.excluded[name] for name in kind.__struct_fields__ if name not in key}
    return insert.on_conflict_do_update(index_elements=key, set_=rest)
