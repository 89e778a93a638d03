"""How much is stored."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, text

from app.storage import models

_SIZE = {
    # Freed pages are used again, so they do not count, though the file keeps its length.
    "sqlite": "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Usage(NamedTuple):
    tables: int
    size: int
    """In bytes."""


def read_usage(connection: Connection) -> Usage:
    tables = connection.execute(select(func.count()).select_from(models.Table)).scalar_one()
    return Usage(tables, connection.execute(text(_SIZE[connection.dialect.name])).scalar_one())


def has_tables(connection: Connection) -> bool:
    """The least that shows a database to be readable."""
    return connection.scalar(select(models.Table.code).limit(1)) is not None
