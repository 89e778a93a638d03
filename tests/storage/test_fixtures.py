"""If one of these fails, the change would break somebody's stored matches. Keep the fixture."""

import json

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.storage.queries.records import load_record
from engine import games
from engine.record import verify
from tests.fixtures.club import bearer
from tests.fixtures.kept import CLUBS, DUMPS, RECORDS, fill
from tests.fixtures.make import PASSWORD
from tests.support.tables import InProcessTables, play_on
from tests.support.web_server import WebServer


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
    fill(sql, database_url)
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


@pytest.mark.parametrize("path", CLUBS, ids=named)
async def test_a_kept_club_has_its_keys_devices_companion_tv_and_link(path, database_url):
    fill(path.with_name("tablee.sql"), database_url)
    club = json.loads(path.read_bytes())
    code, tokens, (first, second) = club["code"], club["tokens"], club["matches"]

    async with InProcessTables(database_url, seed="later") as tables, WebServer(tables) as web:

        async def opens(match, token):
            return (await web.http.get(f"/api/matches/{match}", headers=bearer(token))).is_success

        ana, ben, cleo, finn, tv = [
            await tables.connect(code, tokens[name])
            for name in ("Ana", "Ben", "Cleo", "Finn, who is knocking", "the TV")
        ]
        assert {key: ana.state[key] for key in club["state"]} == club["state"]
        assert ana.names == tv.names == ["Ana", "Ben", "Cleo", "Lily"]
        assert (ana.state["table"]["title"], ana.state["table"]["owner"]) == ("Le jeudi", ana.me)
        assert "Bravo, Cleo !" in [line.get("text") for line in ana.chat]
        assert [each["seat"] for each in ben.state["shared"]] == [3]
        assert (cleo.state["you"], finn.state["seats"], tv.me) == (2, [], None)

        assert (await tables.connect(code, tokens["Ana's second device"])).me == ana.me
        for guest, name in ((ana, "Ana"), (ben, "Ben")):
            ticket = await web.post(f"/api/tables/{code}/arrive", secret=club["keys"][name])
            assert (await tables.connect(code, ticket["token"])).me == guest.me

        assert await opens(first, club["shared"])
        assert not await opens(second, club["shared"])
        assert await opens(first, tokens["Dan, who left"])
        assert not await opens(first, tokens["Eve, who was removed"])
        assert await opens(club["closed"]["match"], club["closed"]["token"])
        assert (await web.http.get(f"/api/tables/{club['closed']['code']}")).json()["closed"]

        other = await tables.connect(club["other"]["code"], club["other"]["Zoé"])
        options = other.state["table"]["options"]
        assert (options["deck"], options["hand"]) == ({"thief": 4, "crash": 0}, 6)

        assert (await tables.connect(code, tokens["Cleo's earlier device"])).state["you"] == 2
        assert cleo.parting == "seat_reclaimed"
