"""The console's pages about tables, on both databases."""

import csv
import io
from datetime import datetime

import pytest
from msgspec.structs import replace

from app.tables.interface import Join
from engine import games
from tests.support.past import NOON, listed, played, store
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN, WebServer

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]


@pytest.fixture
async def get(tables):
    async with WebServer(tables) as web:

        async def get(path, **params):
            answer = await web.http.get(f"/api/admin/{path}", headers=AS_ADMIN, params=params)
            return answer.text if path == "export" else answer.raise_for_status().json()

        get.web = web
        yield get


def at_table(code, title, rows):
    table, match, *players = rows
    return [replace(table, code=code, title=title), replace(match, table_code=code), *players]


async def codes(get, **params):
    return [table["code"] for table in (await get("stored-tables", **params))["tables"]]


async def test_a_table_is_found_by_its_title_its_code_or_its_link(tables, get):
    club, other = "C1VB000000", "ZZZZZZZZZZ"
    store(
        tables.database,
        at_table(club, "L’équipe d’Éloïse", listed(1)),
        at_table(other, "100%", listed(2, at=NOON + 1)),
    )
    for typed in ("l'EQUIPE", "eloise", "civb", "C1VB0-00000", f"https://a.example/t/{club}"):
        assert await codes(get, search=typed) == [club], typed
    assert await codes(get, search="%") == [other]
    assert await codes(get, search="nobody") == []
    first = await get("stored-tables", limit=1)
    last = await get("stored-tables", limit=1, offset=first["next"])
    assert [page["tables"][0]["code"] for page in (first, last)] == [other, club]
    assert last["next"] is None


async def test_the_largest_tables_come_first_whether_chat_or_matches_fill_them(tables, get):
    store(tables.database, long := played(GAME), listed(1))
    host, guest = await tables.table(GAME)
    await play_on([host, guest], until=lambda state: state["version"] >= 3)
    (talker,) = await tables.table(GAME, 1, start=False)
    for _ in range(5):
        await talker.do("say", text="\\é" * 140)

    found = (await get("stored-tables", order="size"))["tables"]

    assert [each["code"] for each in found] == [long[0].code, talker.code, host.code, "0000000001"]
    sizes = [each["size"] for each in found]
    assert [(size["matches"], size["actions"], size["chat_lines"]) for size in sizes] == [
        (1, long[1].length, 0),
        (0, 0, 5),
        (1, host.state["version"], 0),
        (1, 0, 0),
    ]
    assert sizes[1]["bytes"] == sizes[1]["chat_bytes"] > 5 * 420


async def test_a_tables_page_has_its_people_its_standings_and_its_matches(tables, get):
    store(tables.database, rows := played(GAME), listed(1))
    code = rows[0].code
    await tables.registry.ask(code, Join("Eve", watch=True))

    sheet = await get(f"tables/{code.lower()}")

    roles = [(member["name"], member["role"]) for member in sheet["members"]]
    assert roles == [("Ana", "host"), ("Ben", "player"), ("Zoé", "player"), ("Eve", "spectator")]
    assert sum(standing["points"] for standing in sheet["standings"]) == 3
    assert [each["id"] for each in (await get("matches", table=code))["matches"]] == [rows[1].id]


async def test_someone_who_waits_at_the_door_is_not_among_a_tables_people(tables, get):
    (host,) = await tables.table(GAME, 1, start=False)
    await host.do("configure", knock=True)
    await tables.registry.ask(host.code, Join("Eve"))

    sheet = await get(f"tables/{host.code}")

    assert sheet["summary"]["people"] == ["Player 0"]
    assert [member["role"] for member in sheet["members"]] == ["host", "waiting"]


async def test_a_closed_table_says_whether_its_host_or_an_admin_closed_it(tables, get):
    (host,) = await tables.table(GAME, 1, start=False)
    (other,) = await tables.table(GAME, 1, start=False)
    assert (await get(f"tables/{host.code}"))["closed_by"] is None
    await host.do("close")
    await get.web.http.post(f"/api/admin/tables/{other.code}/close", headers=AS_ADMIN)

    sheets = [await get(f"tables/{each.code}") for each in (host, other)]

    assert [(each["summary"]["status"], each["closed_by"]) for each in sheets] == [
        ("closed", "host"),
        ("closed", "admin"),
    ]


async def test_the_overview_names_the_tables_with_most_matches_in_its_period(tables, get):
    busy = [at_table("B000000000", "Busy", listed(n)) for n in range(3)]
    once = [at_table("A000000000", "Once busy", listed(n, at=1)) for n in range(3, 8)]
    store(tables.database, *busy, *once, listed(9))
    found = (await get("overview", since="2025-06-16", days=1))["busiest"]
    assert [(each["table"]["title"], each["matches"]) for each in found] == [("Busy", 3), ("", 1)]


async def test_the_overview_follows_a_change_of_clocks(tables, get):
    """In Paris, 26 October 2025 had 25 hours."""
    late = "2025-10-25T23:30+02:00", "2025-10-26T23:30+01:00", "2025-10-27T23:30+01:00"
    for n, start in enumerate(late):
        store(tables.database, listed(n, at=int(datetime.fromisoformat(start).timestamp()) * 1000))
    period = {"days": 3, "since": "2025-10-25T00:00+02:00"}

    found = await get("overview", **period, midnight="2025-10-27T00:00+01:00")

    assert (found["per_day"], found["games"][0]["statuses"]) == ([1, 1, 1], {"finished": 3})
    assert (await get("overview", **period))["per_day"] == [1, 0, 1]
    assert (await get("overview", days=366, since="1970-01-01"))["per_day"] == [0] * 366


async def test_the_csv_tells_bots_from_people_and_names_the_table(tables, get):
    table, match, ana, ben = at_table("B000000000", "=Club", listed(1))
    store(tables.database, [table, match, ana, replace(ben, bot="hard")])
    (row,) = csv.DictReader(io.StringIO(await get("export")))
    assert [row[key] for key in ("bot_1", "bot_2", "table_title")] == ["", "hard", "'=Club"]


@pytest.mark.parametrize(
    ("code", "cell"),
    [("B000000000", "B000000000"), ("0000000007", "'0000000007"), ("1234567E89", "'1234567E89")],
)
async def test_the_csv_guards_a_code_only_if_it_looks_like_a_number(tables, get, code, cell):
    store(tables.database, at_table(code, "May 5", listed(1)))
    (row,) = csv.DictReader(io.StringIO(await get("export")))
    assert (row["table"], row["table_title"]) == (cell, "'May 5")


async def test_a_name_is_found_with_any_keyboards_apostrophe_or_dash(tables, get):
    store(tables.database, listed(1, ("D’Arcy", "Jean–Luc")), listed(2, ("Doarcy", "5% Luc")))
    for typed in ("d'arcy", "D´Arcy", "jean-luc", "Jean Luc", "% Luc"):
        assert len((await get("matches", name=typed))["matches"]) == 1, typed


@pytest.mark.parametrize("typed", ["zoe d'arcy", "ZOE\u0301 D´ARCY"])
async def test_a_seat_is_asked_for_by_its_name_as_any_keyboard_types_it(tables, typed):
    store(tables.database, rows := played(GAME, ("Ana", "Zoé D’Arcy"), stop=1))
    await tables.registry.ask(rows[0].code, Join(typed, claim=True))
    assert tables.rows("SELECT claims FROM members WHERE claims IS NOT NULL") == [(1,)]


async def test_a_notice_goes_to_one_table_and_a_closing_keeps_its_reason(tables, web):
    (host,), (other,) = [await tables.table(players=1, start=False) for _ in range(2)]
    await host.do("configure", title="Thursday")
    live = await web.http.get("/api/admin/tables?code=thurs", headers=AS_ADMIN)
    assert [table["title"] for table in live.json()["tables"]] == ["Thursday"]

    body = {"text": "Please stop", "table": host.code}
    await web.http.post("/api/admin/notice", headers=AS_ADMIN, json=body)
    told = ["Please stop" in "".join(each.texts) for each in (host, await host.reconnect(), other)]
    assert told == [True, True, False]

    path = f"/api/admin/tables/{host.code}/close"
    await web.http.post(path, headers=AS_ADMIN, json={"reason": "Too rude"})
    await tables.settle()
    assert host.answers[None]["values"] == {"closed_by": "admin", "reason": "Too rude"}
    glance = (await web.http.get(f"/api/tables/{host.code}")).json()
    assert (glance["closed_by"], glance["reason"]) == ("admin", "Too rude")


@pytest.mark.parametrize("loaded", [True, False])
async def test_a_deleted_match_is_no_longer_a_win_in_the_lobby(tables, web, loaded):
    host, _ = guests = await tables.table(options={"first_game": True})
    await play_on(guests)
    assert sum(seat["wins"] for seat in host.state["seats"]) == 1
    if not loaded:
        for guest in guests:
            await guest.hang_up()
        await tables.wait(120_000)

    await web.http.delete(f"/api/admin/matches/{host.state['match']}", headers=AS_ADMIN)

    state = (await host.reconnect()).state
    assert ([seat["wins"] for seat in state["seats"]], state["table"]["matches"]) == ([0, 0], 0)


async def test_a_record_has_one_name_for_each_person_and_says_who_had_a_seat_before(tables, web):
    host, guest = await tables.table(bots=("easy",))
    await guest.do("hold", member=guest.me)
    await host.do("give_seat", member=(await tables.join(host.code, "Late", watch=True)).me, seat=1)
    await host.do("end")
    await guest.do("rename", name="Ben")

    found = (await web.http.get(f"/api/matches/{host.state['match']}", headers=AS_ADMIN)).json()

    assert [player["name"] for player in found["players"]] == ["Player 0", "Late", "Ben"]
    assert [change["name"] for change in found["seat_changes"]] == ["Ben", "Nougat", "Late"]
