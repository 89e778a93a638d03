"""The migrations, on both databases."""

import os
import signal
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec import inspect
from sqlalchemy import JSON, event, text

from app.storage.database import Database
from app.storage.migrate import NewerSchema, alembic_config, migrate
from app.storage.models import Base
from app.storage.statements import MODELS, table_of
from app.tables.text import searchable
from tests.fixtures.kept import DUMPS, restore
from tests.support.dump import dump, schema_of
from tests.support.forked import processes

_PYTHON_TYPES = {
    inspect.BoolType: bool,
    inspect.IntType: int,
    inspect.StrType: str,
    inspect.LiteralType: str,
    inspect.DictType: dict,
    inspect.VarTupleType: dict,
    inspect.NoneType: None,
}


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        yield opened


def head():
    return ScriptDirectory.from_config(alembic_config(None)).get_current_head()


def test_the_models_and_the_migrations_agree(database):
    migrate(database)
    with database.transaction(writing=False) as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, Base.metadata) == []
    # Alembic does not compare primary keys.
    built = schema_of(database).tables
    for name, table in Base.metadata.tables.items():
        assert built[name].primary_key.columns.keys() == table.primary_key.columns.keys()


@pytest.mark.parametrize("kind", MODELS)
def test_each_row_has_the_columns_of_its_model_with_their_types(kind):
    def shape(field):
        each = getattr(field.type, "types", [field.type])
        kinds = {_PYTHON_TYPES[type(one)] for one in each}
        return (kinds - {None}).pop(), None in kinds

    def column_shape(column):
        return dict if isinstance(column.type, JSON) else column.type.python_type, column.nullable

    in_row = {field.name: shape(field) for field in inspect.type_info(kind).fields}
    assert in_row == {column.name: column_shape(column) for column in table_of(kind).columns}


def test_a_database_from_a_newer_version_is_left_as_it_is(database):
    migrate(database)
    with database.transaction(writing=True) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(NewerSchema, match="9999"):
        migrate(database)
    assert dump(database, schema_of(database))["alembic_version"] == [("9999",)]


def migrate_and_die(url):
    """With every step done and none committed, which is when there is most to lose."""
    database, last_step = Database(url), f"UPDATE alembic_version SET version_num='{head()}'"

    @event.listens_for(database.engine, "before_cursor_execute")
    def die(connection, cursor, statement, *_):
        if database.is_sqlite:
            # With next to no cache, uncommitted pages reach the disk, as in a large database.
            cursor.execute("PRAGMA cache_size = 1")
        if statement.startswith(last_step):
            os.kill(os.getpid(), signal.SIGKILL)

    migrate(database)


def test_a_migration_that_is_killed_completes_at_the_next_start_with_every_row(
    database, database_url
):
    restore(DUMPS[0], database, revision="0001")
    old = schema_of(database)
    before = dump(database, old)
    assert all(before.values()), "every table has rows to lose"

    killed = processes.Process(target=migrate_and_die, args=[database_url])
    killed.start()
    killed.join(60)

    assert killed.exitcode == -signal.SIGKILL
    assert schema_of(database).tables.keys() == old.tables.keys()
    assert dump(database, old) == before
    migrate(database)
    new = schema_of(database)
    after = dump(database, new)
    assert after.pop("alembic_version") == [(head(),)]
    for name in before.keys() & after.keys():
        lasting = [each for each in old.tables[name].columns.keys() if each in new.tables[name].c]  # noqa: SIM118
        was, now = (
            [[row._mapping[c] for c in lasting] for row in d[name]] for d in (before, after)
        )
        assert now == was


def test_chat_past_the_limit_in_bytes_loses_its_oldest_lines_at_that_table_only(database):
    restore(DUMPS[0], database)
    chat = schema_of(database).tables["chat_lines"]
    with database.transaction(writing=True) as connection:
        long, short, *_ = connection.scalars(text("SELECT code FROM tables"))
        said = [(long, n, "é" * 4000) for n in range(45, 55)] + [(short, n, None) for n in range(3)]
        connection.execute(chat.delete())
        for code, n, words in said:
            line = {"table_code": code, "slot": n % 50, "n": n, "text": words}
            connection.execute(chat.insert().values(**line, member=0, name="Ana"))

    migrate(database, "0009")

    with database.transaction(writing=False) as connection:
        kept = connection.scalars(text("SELECT n FROM chat_lines ORDER BY n")).all()
    assert kept == [0, 1, 2, *range(49, 55)]


def test_names_stored_with_an_apostrophe_or_a_dash_are_found_as_new_ones_are(database):
    # Each name, with the search name that 0.1.0 made of it.
    stored = {f"D{mark}Arcy": f"d{mark}arcy" for mark in "'’‘ʼ`′-‐‒–—−"} | {"Zoé": "zoe"}
    restore(DUMPS[0], database)
    with database.transaction(writing=True) as connection:
        connection.execute(text("DELETE FROM match_players"))
        connection.execute(
            text(
                "INSERT INTO match_players (match_id, seat, member, name, search_name, colour,"
                " score, won) SELECT min(id), :seat, 0, :name, :old, 'red', 0, false FROM matches"
            ),
            [{"seat": n, "name": name, "old": old} for n, (name, old) in enumerate(stored.items())],
        )

    migrate(database, "0010")

    with database.transaction(writing=False) as connection:
        found = connection.execute(text("SELECT name, search_name FROM match_players")).all()
    assert dict(found) == {name: searchable(name) for name in stored}
