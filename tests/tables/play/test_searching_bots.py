"""A search may change a bot's move. Whatever becomes of it, the bot moves at the same moment."""

import asyncio
import os
import time
from functools import partial

import pytest

from app.tables.play.bot_seats import BotSeats
from app.tables.runtime import searcher
from engine.arne.bots.searching import SearchingBot
from tests.engine.arne.position import position
from tests.tables.positions import show

EARLIEST_MS, LATEST_MS = 1120, 1680


async def master_to_move(tables):
    """Its plain move is to lay the 500."""
    (host,) = await tables.table("arne", 1, bots=("master",))
    table = position(["", "blue_500 blue_50"], draw_pile="red_50 " * 5)
    tables.registry.loaded[host.code].context.match.engine = table.match
    await show([host])
    await host.do("act", action=host.legal("end_turn")[0])
    await tables.wait(5000, until=lambda: host.state["timer"]["mover"] == 1)
    return host


async def searched(host):
    while host.tables.registry.loaded[host.code].searcher.running:  # noqa: ASYNC110
        await asyncio.sleep(0.005)


async def card_played(host):
    version, began = host.state["version"], host.tables.clock.time
    await host.tables.wait(5000, until=lambda: host.state["version"] > version)
    assert EARLIEST_MS <= host.tables.clock.time - began <= LATEST_MS
    return host.state["events"][0]["card"]


def search_by(monkeypatch, job):
    monkeypatch.setattr(SearchingBot, "ponder", lambda self, view, legal: job(legal))


def the_small_card(legal):
    return partial(min, [action for action in legal if action.card == "blue_50"])


async def test_a_search_that_ends_in_time_decides_the_move(tables, monkeypatch):
    search_by(monkeypatch, the_small_card)
    host = await master_to_move(tables)
    await searched(host)
    assert await card_played(host) == "blue_50"


@pytest.mark.parametrize(
    "job",
    [partial(os._exit, 1), partial(time.sleep, 600), partial(divmod, 1, 0), partial(str, "win")],
    ids=["dies", "hangs", "raises", "is illegal"],
)
async def test_a_failed_search_costs_one_plain_move(tables, monkeypatch, job):
    search_by(monkeypatch, lambda legal: job)
    if job.func is time.sleep:
        monkeypatch.setattr(searcher, "HUNG_AFTER_SECONDS", 0.2)
    host = await master_to_move(tables)
    await searched(host)
    assert await card_played(host) == "blue_500"

    monkeypatch.undo()
    search_by(monkeypatch, the_small_card)
    host = await master_to_move(tables)
    await searched(host)
    assert await card_played(host) == "blue_50"


async def test_the_table_does_not_wait_for_a_late_search(tables, monkeypatch):
    search_by(monkeypatch, lambda legal: partial(time.sleep, 600))
    host = await master_to_move(tables)
    assert await card_played(host) == "blue_500"
    assert tables.registry.loaded[host.code].searcher.running


async def test_a_master_plays_a_whole_match_with_real_searches(tables, monkeypatch):
    improved, improve = [], BotSeats.improve
    monkeypatch.setattr(BotSeats, "improve", lambda *args: improved.append(improve(*args)))
    (host,) = await tables.table("arne", 1, bots=("master",))
    await host.do("hold", member=0)
    while host.state["status"] == "playing":
        await searched(host)
        await tables.wait(500)
    assert host.state["result"]["ending"] == "finished"
    assert improved
