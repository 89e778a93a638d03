"""My record: what a person's finished matches add up to."""

import pytest

from app.tables.interface import Visitor
from tests.support.tables import play_on
from tests.support.web_server import AS_ADMIN

SHORT = {"first_game": True}


async def sit(tables, browser, **table):
    made = await browser.create(timing={"turn_ms": None}, **table)
    return await tables.connect(made["code"], Visitor(made["person"], "device"))


async def play(guest):
    await guest.do("start")
    await play_on([guest])
    return guest.state


@pytest.mark.both_databases
async def test_it_counts_finished_matches_at_every_table(tables, device, web):
    ana, ben = device(), device()
    await ben.create("Ben")
    usual = await sit(tables, ana, bots=["easy"], options=SHORT)
    low = await sit(tables, ana, bots=["normal"], options=SHORT | {"variant": "minimum"})
    high = [await play(usual) for _ in range(3)]
    lowest = await play(low)
    await usual.do("start")
    await usual.do("end")

    arne, rainbow = (await ana.get("me/record"))["games"]

    won = [state for state in (*high, lowest) if 0 in state["result"]["winners"]]
    assert 0 < len(won) < 4
    assert (arne["matches"], arne["wins"]) == (4, len(won))
    assert arne["best"] == max(state["scores"][0] for state in high)
    assert arne["best_low"] == lowest["scores"][0]
    assert set(arne["beaten"]) == {state["seats"][1]["bot"] for state in won}
    assert (rainbow["matches"], rainbow["best"], rainbow["beaten"]) == (0, None, [])
    assert (await ben.get("me/record"))["games"][0]["matches"] == 0
    await web.http.delete(f"/api/admin/matches/{lowest['match']}", headers=AS_ADMIN)
    assert (await ana.get("me/record"))["games"][0]["best_low"] is None


async def test_a_match_that_a_bot_played_for_me_is_not_mine(tables, device):
    ana = device()
    guest = await sit(tables, ana, bots=["easy"], options=SHORT)
    await guest.do("start")
    await guest.do("hold", member=guest.me)

    await tables.wait(3_600_000, lambda: guest.state["result"])

    assert guest.state["result"]["ending"] == "finished"
    assert (await ana.get("me/record"))["games"][0]["matches"] == 0


async def test_recall_is_listed_for_each_match_of_a_memory_game_oldest_first(tables, device):
    ana = device()
    guest = await sit(tables, ana, game="rainbow", bots=["easy"], options={"target": 15})
    played = [(await play(guest))["match"] for _ in range(2)]

    listed = (await ana.get("me/recall"))["matches"]

    assert [each["match"] for each in listed] == played
    # These guesses were made at random.
    assert 0 < sum(each["right"] for each in listed) < sum(each["asked"] for each in listed) / 2
    assert (await device().get("me/recall"))["code"] == "unknown_person"
