"""Bringing a database up to this version's schema."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from app.resources import MIGRATIONS
from app.storage.database import Database


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: Database, revision: str = "head") -> None:
    """All in one transaction, so a migration that is cut short leaves no trace."""
    with database.transaction(writing=True) as connection:
        command.upgrade(alembic_config(connection), revision)
