"""How much is stored."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, text

from app.storage import models

# Free pages are not counted, since SQLite reuses them. The file itself does not shrink.
_SQLITE_SIZE = text(
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_POSTGRES_FILES = text(
    "SELECT name, pg_table_size(name), pg_total_relation_size(name) "
    "FROM unnest(CAST(:names AS text[])) AS name"
)
_SAMPLE_BYTES = 2_000_000


class Usage(NamedTuple):
    tables: int
    size: int
    """In bytes."""


def read_usage(connection: Connection) -> Usage:
    # Each try at a deal of the day has a table. In time, those alone would reach the ceiling.
    tables = connection.scalar(select(func.count()).where(models.Table.daily.is_(None))) or 0
    if connection.dialect.name == "sqlite":
        return Usage(tables, connection.execute(_SQLITE_SIZE).scalar_one())
    files = connection.execute(_POSTGRES_FILES, {"names": list(models.Base.metadata.tables)}).all()
    return Usage(tables, sum(_live_bytes(connection, *each) for each in files))


def _live_bytes(connection: Connection, table: str, size: int, with_indexes: int) -> int:
    """PostgreSQL's files do not shrink either, so estimate from a sample how much is in use."""
    if not size:
        return 0
    fraction = min(_SAMPLE_BYTES / size, 1)
    sample = text(
        f'SELECT coalesce(sum(pg_column_size(sampled.*)), 0) FROM "{table}" AS sampled '
        "TABLESAMPLE SYSTEM (:percent) REPEATABLE (0)"
    )
    found: int = connection.execute(sample, {"percent": fraction * 100}).scalar_one()
    return round(with_indexes * min(found / fraction / size, 1))


def has_tables(connection: Connection) -> bool:
    """The cheapest query that proves that the database can be read."""
    return connection.scalar(select(models.Table.code).limit(1)) is not None
