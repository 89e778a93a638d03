"""The table of a deal of the day: the same for everyone, played alone, and never dealt twice."""

import asyncio
from functools import partial
from random import Random

import pytest

from app.clock import DAY_MS
from app.days import open_days
from app.storage.queries import people
from app.tables import interface as i
from app.tables.runtime.capacity import sweep, sweep_tries
from engine import games
from tests.support.tables import InProcessTables, play_on, refused

DAY = "2027-01-15"
"""The fake clock's date."""


async def person(tables, name):
    device = people.Sighting(f"{name}'s phone", "", "", 0)
    await tables.database.write(partial(people.create, person=name, name=name, device=device))
    return i.Visitor(name, device.digest)


def start(tables, who, game="arne", day=DAY):
    return tables.registry.start_daily(i.NewDaily(day, game, who.person, who))


async def begin(tables, name, game="arne", day=DAY):
    who = await person(tables, name)
    return await tables.connect(await start(tables, who, game, day), who)


def log_of(tables, guest):
    query = "SELECT seat, action FROM actions WHERE match_id = :id ORDER BY version"
    return tables.rows(query, id=guest.state["match"])


async def play_own_turns(guest, until):
    """What it plays depends only on the version, and it never races."""
    while not until(state := guest.state):
        if state["timer"]["mover"] == 0:
            await guest.do("act", action=Random(state["version"]).choice(state["legal"]))
        await guest.tables.wait(60_000, lambda: guest.state["version"] != state["version"])


def test_a_deal_is_open_for_its_whole_date_and_the_next_in_every_time_zone():
    midnight = 20_833 * DAY_MS
    hour = DAY_MS // 24
    opens, closes = midnight - 14 * hour, midnight + 2 * DAY_MS + 12 * hour

    moments = opens - 1, opens, closes - 1, closes
    assert [DAY in open_days(now) for now in moments] == [False, True, True, False]


@pytest.mark.parametrize("game", games.names())
async def test_the_same_moves_make_the_same_match_even_across_a_restart(tables, game):
    ana = await begin(tables, "Ana", game)
    await play_own_turns(ana, lambda state: state["result"] or state["version"] >= 90)

    ben = await begin(tables, "Ben", game)
    await play_own_turns(ben, lambda state: state["version"] >= 30 and state["timer"]["mover"] == 0)
    await tables.restart()
    ben = await ben.reconnect()
    await play_own_turns(ben, lambda state: state["result"] or state["version"] >= 90)

    assert ana.state["seats"][1] == ben.state["seats"][1]
    assert log_of(tables, ana)[:90] == log_of(tables, ben)[:90]
    assert sum(seat == 1 for seat, _ in log_of(tables, ana)) > 10


async def test_each_day_game_and_server_has_a_seed_of_its_own(tables, tmp_path):
    deals = [("arne", DAY), ("rainbow", DAY), ("arne", "2027-01-14")]
    guests = [await begin(tables, f"P{n}", *deal) for n, deal in enumerate(deals)]
    async with InProcessTables(tmp_path / "other.db", seed=1) as elsewhere:
        guests.append(await begin(elsewhere, "P0"))

    assert len({guest.state["seal"] for guest in guests}) == 4


@pytest.mark.both_databases
async def test_starting_many_times_at_once_makes_one_deal_and_one_table_each(tables):
    both = [await person(tables, name) for name in ("Ana", "Ben")]

    codes = await asyncio.gather(*(start(tables, who) for who in both * 4))

    assert codes == codes[:2] * 4
    assert tables.rows("SELECT count(*), count(DISTINCT seed) FROM matches") == [(2, 1)]
    assert tables.rows("SELECT count(*) FROM tables") == [(2,)]


async def test_there_is_no_help_no_company_and_no_second_deal(tables):
    ana = await begin(tables, "Ana")
    await play_on([ana], lambda state: state["version"] >= 5)
    requests = [
        i.Join("Ben", watch=True),
        i.Join("Ana", claim=True),
        i.AddCompanion(ana.token, "Ben"),
        i.NewKey(ana.token),
        i.PairTv(ana.token, "digest"),
        i.GiveKey(ana.me),
    ]

    whys = [await refused(tables.registry.ask(ana.code, each)) for each in requests]
    whys += [await refused(tables.connect(ana.code, who)) for who in (None, i.Visitor("B", "b"))]
    whys += [await ana.refusal("advise"), await ana.refusal("hold", member=ana.me)]
    whys += [await ana.refusal("leave"), await ana.refusal("configure", pace="relaxed")]
    await ana.do("end")
    whys += [await ana.refusal("rematch"), await ana.refusal("start")]

    assert set(whys) == {"daily_alone"}
    assert tables.rows("SELECT kind FROM credentials") == [("person",)]
    await ana.hang_up()
    tables.clock.time += DAY_MS
    assert await start(tables, ana.token) == ana.code
    assert (await ana.reconnect()).state["result"]["ending"] == "ended"


async def test_an_abandoned_try_waits_until_its_deal_has_closed(tables):
    ana = await begin(tables, "Ana")
    await play_on([ana], lambda state: state["version"] >= 5)
    await ana.hang_up()
    statuses = []

    for _ in range(2):
        await tables.wait(2 * DAY_MS)
        await sweep(tables.registry, tables.database, tables.clock.date() - 3_600_000)
        await sweep_tries(tables.registry, tables.database, tables.clock.date())
        statuses += tables.rows("SELECT status FROM matches")

    assert statuses == [("playing",), ("abandoned",)]
    assert len(log_of(tables, ana)) == ana.state["version"]
