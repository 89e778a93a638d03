"""House rules, and bots' levels, as a table keeps them."""

from dataclasses import replace

from engine import arne, games, rainbow
from engine.arne.cards import usual_copies

HOUSE = {"deck": {"thief": 0, "crash": 6}, "hand": 5}


async def test_house_rules_outlast_a_restart_and_a_rematch(tables):
    host, guest = await tables.table(options=HOUSE)
    await tables.restart()
    host, _ = await host.reconnect(), await guest.reconnect()
    assert host.state["view"]["public"]["hands"] == [6, 5]
    await host.do("end")
    await host.do("start")
    assert host.state["table"]["options"].items() >= HOUSE.items()
    assert host.state["view"]["public"]["hands"] == [6, 5]


async def test_a_deck_that_only_a_bigger_table_can_play_is_kept_and_blocks_the_start(tables):
    only_thieves = {card: 0 for card in usual_copies(2, first_game=False) if card != "thief"}
    host, _ = await tables.table(start=False, options={"deck": only_thieves, "hand": 12})
    assert host.state["table"]["blocker"]["values"]["max_hand"] == 11
    assert await host.refusal("start") == "deck_too_small"
    await host.do("add_bot")
    await host.do("start")


async def test_a_bot_gets_the_strongest_level_that_the_game_has(tables, monkeypatch):
    modest = replace(arne.GAME, levels=("easy", "normal", "hard"))
    monkeypatch.setattr(games, "EDITIONS", [modest, rainbow.GAME])
    (host,) = await tables.table("rainbow", players=1, start=False, bots=("master", "easy"))
    assert [seat["bot"] for seat in host.state["seats"]] == [None, "master", "easy"]
    await host.do("configure", game="arne")
    await host.do("add_bot", level="expert")
    assert [seat["bot"] for seat in host.state["seats"]] == [None, "hard", "easy", "hard"]
