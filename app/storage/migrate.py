"""Brings a database up to this version's schema."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from app.resources import MIGRATIONS
from app.storage.database import Database

MIGRATION_LOCK = int.from_bytes(b"tablee:m")

# Nodes that start together queue here, and all but the first then find nothing left to do.
_TAKE_TURN = (
    "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; "
    f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
)
_IN_EVERY_SCHEMA = {"tables", "members", "matches"}


class NewerSchema(Exception):
    """The database is at a revision that this version has never heard of."""


class ForeignSchema(Exception):
    """The database belongs to another program."""


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def is_current(revision: str | None) -> bool:
    return revision == _revisions()[0]


def revision_of(connection: Connection) -> str | None:
    """None for a database that was never migrated. Raises if this version cannot use the schema."""
    heads = MigrationContext.configure(connection).get_current_heads()
    tables = {*inspect(connection).get_table_names()} - {"alembic_version"}
    if not heads:
        # A new PostgreSQL database may already hold tables, such as those of an extension.
        if tables and connection.dialect.name == "sqlite":
            raise ForeignSchema
        return None
    revision = heads[0]
    if not revision.isdigit() or (tables and not tables >= _IN_EVERY_SCHEMA):
        raise ForeignSchema
    if revision not in _revisions():
        raise NewerSchema(revision)
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(_TAKE_TURN)
    if not is_current(revision_of(connection)):
        command.upgrade(alembic_config(connection), revision)


def migrate(database: Database, revision: str = "head") -> None:
    """Runs in one transaction, so a migration that is interrupted changes nothing."""
    with database.transaction(writing=True) as connection:
        upgrade(connection, revision)
