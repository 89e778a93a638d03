"""Bringing a database up to this version's schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.resources import MIGRATIONS
from app.storage.database import Database

MIGRATION_LOCK = int.from_bytes(b"tablee:m")

# Nodes that start together queue here, and all but the first then find nothing left to do.
_TAKE_TURN = (
    "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0; "
    f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
)


class NewerSchema(Exception):
    """The database is at a revision that this version has never heard of."""


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: Database, revision: str = "head") -> None:
    """All in one transaction, so a migration that is cut short leaves no trace."""
    with database.transaction(writing=True) as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql(_TAKE_TURN)
        config = alembic_config(connection)
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        for current in MigrationContext.configure(connection).get_current_heads():
            if current not in known:
                raise NewerSchema(current)
        command.upgrade(config, revision)
