"""A whole database, for telling whether anything in it has changed."""

from sqlalchemy import MetaData, select

from app.storage.models import Base


def dump(database, metadata=Base.metadata):
    with database.transaction(writing=False) as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def schema_of(database):
    """As the database has it, which before a migration is not as the models have it."""
    metadata = MetaData()
    with database.transaction(writing=False) as connection:
        metadata.reflect(connection)
    return metadata
