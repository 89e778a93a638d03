"""The deal of the day over HTTP: one try for each person, and no spoilers."""

import asyncio
from functools import partial

import pytest

from app import clock
from app.clock import DAY_MS
from app.storage.queries.daily import delete_spent_tries
from app.tables.interface import Visitor
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN, WebServer

DEAL = "daily/2027-01-15/arne"


@pytest.fixture(autouse=True)
def _one_calendar(tables, monkeypatch):
    monkeypatch.setattr(clock, "date_now", tables.clock.date)


@pytest.fixture
def someone(device):
    async def make(name):
        made = device()
        made.person = (await made.post("me/people", name=name))["id"]
        return made

    return make


async def begin(tables, browser):
    code = (await browser.post(DEAL))["code"]
    return await tables.connect(code, Visitor(browser.person, "device"))


async def give_up(tables, browser):
    guest = await begin(tables, browser)
    await guest.do("end")
    return guest


async def test_two_tabs_and_another_device_get_the_one_try(someone, device):
    ana, laptop = await someone("Ana"), device()
    await laptop.post("me/arrive", secret=(await ana.post("me/key"))["url"].partition("=")[2])

    answers = await asyncio.gather(ana.post(DEAL), ana.post(DEAL), laptop.post(DEAL))

    (code,) = {answer["code"] for answer in answers}
    (begun,) = [deal for deal in (await ana.get("daily"))["deals"] if deal["code"]]
    assert (begun["code"], begun["result"]["status"]) == (code, "playing")
    assert (await ana.get("me"))["tables"] == []


async def test_only_a_person_starts_a_deal_and_only_an_open_one(someone, device):
    ana = await someone("Ana")
    wrong = ["2027-01-12/arne", "2027-01-17/arne", "2027-02-30/arne", "2027-01-15/chess"]

    whys = [(await ana.post(f"daily/{deal}"))["code"] for deal in wrong]

    assert whys == ["daily_closed", "daily_closed", "malformed", "unknown_game"]
    assert (await device().post(DEAL))["code"] == "unknown_person"
    assert (await ana.call("POST", "daily/2027-01-14/arne")).status_code == 201


@pytest.mark.both_databases
async def test_a_new_name_sent_twice_at_once_is_one_person_with_one_try(someone):
    tablet = await someone("Ana")

    made = await asyncio.gather(*(tablet.post("me/people", name="Ben") for _ in range(6)))

    tries = {(await tablet.post(DEAL, person=each["id"]))["code"] for each in made}
    assert (len({each["id"] for each in made}), len(tries)) == (1, 1)


async def test_a_private_server_asks_for_its_password_once(tables, device):
    async with WebServer(tables, server_password="open sesame") as private:
        ana = device(private)
        await ana.post("me/people", name="Ana")

        assert (await ana.post(DEAL))["code"] == "server_password_needed"
        assert await ana.post(DEAL, server_password="open sesame") == await ana.post(DEAL)


async def readings(browser, match, **fields):
    """What every route that reads a match answers, including any that is added later."""
    paths = (await browser.http.get("/openapi.json")).json()["paths"]
    routes = [path for path in paths if path.startswith("/api/matches/") and "share" not in path]
    assert len(routes) >= 4
    asked = (f"{path[5:].format(match_id=match)}?seat=0" for path in routes)
    return {(await browser.call("GET", each, **fields)).json().get("code") for each in asked}


async def test_nobody_reads_a_match_before_their_own_try_has_ended(tables, someone, device):
    ana, ben = await someone("Ana"), await someone("Ben")
    match = (await give_up(tables, ana)).state["match"]
    secret = (await ana.post(f"matches/{match}/share"))["url"].partition("#share=")[2]
    link, withheld = {"X-Tablee-Token": secret}, {"daily_unplayed"}
    assert (await ana.call("GET", f"matches/{match}")).status_code == 200

    assert await readings(ben, match, headers=link) == withheld
    assert await readings(device(), match, headers=link) == withheld
    assert await readings(device(), match, headers=AS_ADMIN) == withheld
    sister = (await ana.post("me/people", name="Cléo"))["id"]
    assert await readings(ana, match, person=sister) == withheld
    assert (await ana.get(f"matches/{match}/share", sister))["code"] == "daily_unplayed"

    playing = await begin(tables, ben)
    assert await readings(ben, match, headers=link) == withheld
    assert await readings(ben, playing.state["match"]) == withheld
    assert (await ben.get(DEAL))["code"] == "daily_unplayed"
    await playing.do("end")
    assert (await ben.call("GET", f"matches/{match}", headers=link)).status_code == 200


async def test_a_closed_deal_is_no_secret_once_its_last_try_has_ended(tables, someone, web):
    match = (await give_up(tables, await someone("Ana"))).state["match"]
    slow = await begin(tables, await someone("Ben"))
    await slow.hang_up()
    tables.clock.time += 3 * DAY_MS
    read = partial(web.http.get, f"/api/matches/{match}", headers=AS_ADMIN)

    assert (await read()).status_code == 403
    await (await slow.reconnect()).do("end")
    assert (await read()).status_code == 200


@pytest.mark.both_databases
async def test_i_see_how_the_people_at_my_tables_did_under_their_names_there(tables, someone):
    ana, ben, cleo, gone, stranger = [await someone(name) for name in "ABCGS"]
    code = (await ana.create("A"))["code"]
    for guest, name in ((ben, "Benny"), (cleo, "Cléo"), (gone, "Gone")):
        await guest.post(f"tables/{code}/join", guest.person, name=name)
    await (await tables.connect(code, Visitor(gone.person, "device"))).do("leave")
    finisher = await begin(tables, ben)
    await play_on([finisher])
    await begin(tables, cleo)
    for each in (gone, stranger, ana):
        await give_up(tables, each)

    results = await ana.get(DEAL)

    seen = {each["name"]: (each["status"], each["scores"]) for each in results["friends"]}
    assert seen == {"Benny": ("finished", finisher.state["scores"]), "Cléo": ("playing", [])}
    assert (results["result"]["status"], results["bots"]) == ("ended", ["hard"])
    await ben.call("DELETE", "me")
    assert [each["name"] for each in (await ana.get(DEAL))["friends"]] == ["Cléo"]
    assert (ben.person,) not in tables.rows("SELECT person FROM daily_tries")
    assert ("B",) not in tables.rows("SELECT name FROM match_players")


async def test_deleting_the_match_gives_no_second_try(tables, someone, web):
    ana = await someone("Ana")
    guest = await give_up(tables, ana)
    await guest.hang_up()

    await web.http.delete(f"/api/admin/matches/{guest.state['match']}", headers=AS_ADMIN)
    await tables.database.write(partial(delete_spent_tries, now=tables.clock.date()))

    assert await ana.member_at((await ana.post(DEAL))["code"]) == "unknown_match"
    assert (await ana.get(DEAL))["match"] is None
    await tables.database.write(partial(delete_spent_tries, now=tables.clock.date() + 3 * DAY_MS))
    assert tables.rows("SELECT * FROM daily_tries") == []
