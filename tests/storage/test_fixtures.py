"""If one of these fails, the change would break somebody's stored matches. Keep the fixture."""

import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.storage.database import Database
from app.storage.queries.records import load_record
from engine import games
from engine.record import verify
from tests.fixtures.kept import DUMPS, RECORDS, load, restore
from tests.fixtures.make import PASSWORD
from tests.support.tables import InProcessTables, play_on


def named(path):
    return f"{path.parent.name}/{path.name}"


def test_every_game_has_a_kept_record():
    assert {path.name.partition(".")[0] for path in RECORDS} == set(games.names())


@pytest.mark.parametrize("path", RECORDS, ids=named)
def test_a_kept_record_verifies(path):
    result = CliRunner().invoke(cli, ["verify", str(path)])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("sql", DUMPS, ids=named)
async def test_a_kept_database_opens_resumes_and_verifies(sql, database_url):
    if database_url.get_backend_name() == "sqlite":
        load(sql, database_url.database)
    else:
        with closing(Database(database_url)) as database:
            restore(sql, database)

    async with InProcessTables(database_url, seed="later") as tables:
        for seats in json.loads(sql.with_name("seats.json").read_bytes()):
            guests = [await tables.connect(seat["code"], seat["token"]) for seat in seats]
            for guest, seat in zip(guests, seats, strict=True):
                assert {key: guest.state[key] for key in seat["state"]} == seat["state"]
            if guests[0].state["status"] == "playing":
                await tables.join(guests[0].code, "Latecomer", watch=True, password=PASSWORD)
                await guests[0].do("resume")
                await play_on(guests)
            with tables.database.transaction(writing=False) as connection:
                record = load_record(connection, guests[0].state["match"])
            verify(record)
            assert (record.status, record.scores) == ("finished", guests[0].state["scores"])
