"""Seasons, past tournaments and the next meeting."""

import csv
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from app.tables.interface import Erase, Orders
from app.tables.runtime.capacity import sweep
from tests.support.club import gather, play_round, sit_down, tournament
from tests.support.console import everything
from tests.support.past import DAY, bearer
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN
from tests.web.routes.test_standings import finished, store


async def get(web, guest, route, **query):
    path = f"/api/tables/{guest.code}/{route}"
    return await web.http.get(path, params=query, headers=bearer(guest.token))


@pytest.mark.both_databases
async def test_a_season_is_won_by_share_and_not_by_attendance(tables, web):
    host, ben, _ = await tables.table(players=3, start=False)
    await ben.do("rename", name="=Ben")
    now = tables.clock.date()
    await host.do("new_season", title="Winter")
    await host.do("new_season", title="Winter")
    results = [{0: 9, 1: 1}] * 3 + [{0: 1, 1: 9}] * 4 + [{0: 9, 2: 9}, {0: 1, 2: 9}, {0: 9, 9: 1}]
    for n, scores in enumerate([*results, {0: 9, 1: 1}]):
        won = [member for member, score in scores.items() if score == 9]
        date = now - DAY if n == len(results) else now + n
        store(tables.database, finished(host.code, n + 1, scores, won=won, at=date))
    await tables.wait(1000)
    await host.do("new_season", title="Spring")

    rows = (await get(web, host, "standings", season=1)).json()["standings"]
    assert [(row["member"], row["rank"], round(row["share"], 2)) for row in rows] == [
        (1, 1, 0.57),
        (0, 2, 0.39),
        (2, None, 0.75),
    ]
    seasons = (await get(web, host, "competitions")).json()["seasons"]
    assert [(each["title"], each["matches"], each["champions"]) for each in seasons] == [
        ("Spring", 0, []),
        ("Winter", 10, ["=Ben"]),
    ]
    for other in (2, 3):
        assert (await get(web, host, "standings", season=other)).json()["standings"] == []
    text = (await get(web, host, "standings.csv", season=1, separator=";")).content
    _, first, *_ = csv.reader(text.decode("utf-8-sig").splitlines(), delimiter=";")
    assert first == ["1", "'=Ben", "7", "4", "4,0", "4,0", "0,571429"]
    assert await host.refusal("new_season", title=" ") == "blank_text"


async def test_a_tournament_is_in_its_parents_history_and_an_admin_can_read_it(tables, web):
    host, *_ = guests = await gather(tables, 4, timing={"turn_ms": None})
    await host.do("start_tournament", rounds=1, seats=2)
    (player, _), _ = await sit_down(guests)
    assert (await get(web, player, "moves")).json()["moves"][0]["you"] == 0
    assert (await get(web, player, "matches")).status_code == 403
    for listing in ("tables", "stored-tables"):
        found = (await web.http.get(f"/api/admin/{listing}", headers=AS_ADMIN)).json()["tables"]
        assert [table["code"] for table in found] == [host.code]

    await play_round(guests)

    (past,) = (await get(web, host, "competitions")).json()["tournaments"]
    leaders = [line["name"] for line in tournament(host)["ranking"] if line["score"] == 1]
    assert (past["matches"], sorted(past["champions"])) == (2, sorted(leaders))
    sheet = (await web.http.get(f"/api/admin/tables/{host.code}", headers=AS_ADMIN)).json()
    assert sheet["tournaments"] == [past]
    query = {"table": host.code, "tournament": past["n"]}
    matches = (await web.http.get("/api/admin/matches", params=query, headers=AS_ADMIN)).json()
    assert [(m["table"], m["tournament"]) for m in matches["matches"]] == [(host.code, 1)] * 2


async def test_erasing_a_member_reaches_side_tables_and_the_titles_of_seasons(tables, web):
    host, zoltan, *_ = guests = await gather(tables, 4, timing={"turn_ms": None})
    await zoltan.do("rename", name="Zoltan")
    await host.do("new_season", title="The year of Zoltan")
    await host.do("start_tournament", rounds=2, seats=2)
    for side in await sit_down(guests):
        await play_on(side, lambda state: state["version"] >= 3)

    assert (await web.post("/api/admin/erase", AS_ADMIN, name="Zoltan"))["tables"] == 1

    assert "zoltan" not in everything(tables).lower()


async def test_a_round_that_is_dealt_during_an_erasure_does_not_keep_the_name(tables, web):
    host, zoltan, *_ = guests = await gather(tables, 4, timing={"turn_ms": None})
    await zoltan.do("rename", name="Zoltan")
    await host.do("start_tournament", rounds=2, seats=2)
    await play_round(guests)
    tables.before_asking(host.code, Erase, lambda: host.do("next_round"))

    await web.post("/api/admin/erase", AS_ADMIN, name="Zoltan")

    await tables.wait(3000)
    assert tournament(host)["round"] == 2
    assert "zoltan" not in everything(tables).lower()


async def test_orders_from_before_an_erasure_do_not_bring_the_name_back(tables, web):
    host, zoltan = await gather(tables, 2, timing={"turn_ms": None})
    await zoltan.do("rename", name="Zoltan")
    await host.do("start_tournament", rounds=1)
    (side,) = tournament(host)["tables"]
    late = Orders(host.me, True, False, True, {zoltan.me: ("Zoltan", False)}, [])

    await web.post("/api/admin/erase", AS_ADMIN, name="Zoltan")
    await tables.registry.ask(side["code"], late)

    assert "zoltan" not in everything(tables).lower()


async def test_a_meeting_is_shown_answered_put_in_a_calendar_and_keeps_its_table(tables, web):
    host, guest = await tables.table(start=False)
    now = tables.clock.date()
    assert await guest.refusal("rsvp", coming=True) == "no_meeting"
    assert (await get(web, host, "meeting.ics")).status_code == 404
    for bad in (now - 1, now // 1000, now * 1000):
        assert await host.refusal("configure", meeting=bad) == "bad_meeting"

    await host.do("configure", meeting=now + 90 * DAY, title="Cards; chips, \\ é")
    await guest.do("rsvp", coming=True)

    assert (host.state["table"]["meeting"], host.state["table"]["coming"]) == (now + 90 * DAY, [1])
    answer = await web.http.get(f"/api/tables/{host.code}/meeting.ics")
    (event,) = Calendar.from_ical(answer.content).events
    assert answer.headers["content-type"].startswith("text/calendar")
    assert (event["summary"], event["url"][-10:]) == ("Cards; chips, \\ é", host.code)
    assert event.start == datetime.fromtimestamp((now + 90 * DAY) // 1000, UTC)
    await host.do("configure", meeting=now + 91 * DAY)
    assert host.state["table"]["coming"] == []

    for each in (host, guest):
        await each.hang_up()
    for days, left in ((90, 1), (92, 0)):
        await sweep(tables.registry, tables.database, now + days * DAY)
        assert tables.rows("SELECT count(*) FROM tables") == [(left,)]
