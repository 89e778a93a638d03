"""Asking for the coach's analysis, with real worker processes."""

import asyncio
import os
import time
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import msgspec
import pytest

from app.process_pool import ProcessPool
from app.storage.queries import analyses
from app.web.history import analyst
from engine import games
from engine.analysis import recall_of
from tests.support.coach import SHORT_MATCH, analyse, briefly
from tests.support.past import bearer, played, record_of, store
from tests.support.web_server import AS_ADMIN, WebServer, soon

ANA = bearer("token-0")


class WatchedPool(ProcessPool):
    """Counts its jobs, can hold them back, and makes the workers of some die or hang."""

    def __init__(self):
        super().__init__(1)
        self.jobs, self.faults, self.open = 0, {}, asyncio.Event()
        self.open.set()

    async def run(self, step, **limits):
        self.jobs += 1
        fault = self.faults.get(self.jobs)
        await self.open.wait()
        if fault == "dies":
            return await super().run(os._exit, 1, **limits)
        if fault == "hangs":
            return await super().run(time.sleep, 60, seconds=0.05)
        return await super().run(briefly, step, **limits)


@pytest.fixture
def pool():
    with closing(WatchedPool()) as pool:
        yield pool


def use(web, pool):
    web.app.state.services = replace(web.app.state.services, pool=pool)
    return web


@pytest.fixture
async def web(web, pool):
    with closing(web.app.state.analyst):
        yield use(web, pool)


def stored(tables, game="rainbow", **how):
    store(tables.database, rows := played(game, **how))
    return rows


async def ask(web, rows, seat=0, headers=ANA):
    return await web.http.get(f"/api/matches/{rows[1].id}/analysis?seat={seat}", headers=headers)


async def outcome(web, rows, seat=0, progress=None):
    async with asyncio.timeout(120):
        while (answer := await ask(web, rows, seat)).status_code == 202:
            if progress is not None:
                progress.append(answer.json()["progress"])
            await asyncio.sleep(0.02)
    return answer


@pytest.mark.both_databases
async def test_it_is_computed_once_even_on_two_nodes_and_deleted_with_its_match(tables, web, pool):
    rows = stored(tables)
    async with WebServer(tables) as other:
        nodes = web, use(other, pool)
        answers = await asyncio.gather(*(outcome(node, rows) for node in nodes * 3))

    assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}
    assert pool.jobs == 1
    analysis, recall = answers[0].json(), recall_of(record_of(tables.database, rows), 0)
    assert analysis["recall"] == {"right": recall.right, "asked": recall.asked}
    assert {"version", "played", "best", "loss"} <= analysis["decisions"][0].keys()
    assert "no-store" in answers[0].headers["Cache-Control"]

    await web.http.delete(f"/api/admin/matches/{rows[1].id}", headers=AS_ADMIN)
    assert tables.rows("SELECT * FROM analyses") == []
    assert (await ask(web, rows)).status_code == 404


async def test_it_is_guarded_like_the_record_and_says_what_is_wrong(tables, web):
    rows = stored(tables, stop=20)
    host, _ = await tables.table("rainbow")
    await outcome(web, rows)
    live = f"/api/matches/{host.state['match']}/analysis?seat=0"

    assert (await ask(web, rows, headers=AS_ADMIN)).status_code == 200
    for stranger in ({}, bearer(host.token)):
        assert (await ask(web, rows, headers=stranger)).status_code == 403
    assert (await web.http.get(live, headers=bearer(host.token))).status_code == 409
    assert (await ask(web, rows, 3)).json()["code"] == "unknown_seat"
    for seat in (-1, "", "x", 10**30):
        assert (await ask(web, rows, seat)).json()["code"] == "malformed"
    with patch.object(games, "EDITIONS", [replace(games.find("rainbow"), coach=None)]):
        assert (await ask(web, rows, 1)).json()["code"] == "no_coach"
    assert tables.rows("SELECT count(*) FROM analyses") == [(1,)]


@pytest.mark.parametrize("fault", ["dies", "hangs"])
async def test_a_lost_worker_costs_one_more_step_and_progress_is_shown(tables, web, pool, fault):
    rows = stored(tables, "arne", names=("Ana", "Ben"), seed=21, options=SHORT_MATCH)
    pool.faults, progress = {3: fault}, []
    answer = await outcome(web, rows, progress=progress)
    undisturbed = briefly(analyse, record_of(tables.database, rows), 0)
    assert answer.content == msgspec.json.encode(undisturbed)
    assert progress == sorted(progress)
    assert 0 == progress[0] < progress[-1] < 1


async def test_a_second_lost_worker_fails_it_until_a_little_later(tables, web, pool):
    rows, pool.faults = stored(tables, stop=20), {1: "dies", 2: "dies"}
    web.app.state.analyst.clock = clock = tables.clock

    failed = await outcome(web, rows)

    assert (failed.status_code, failed.json()["code"], pool.jobs) == (503, "analysis_failed", 2)
    with patch.object(clock, "date", return_value=clock.date() + analyst.CLAIM_MS):
        assert (await outcome(web, rows)).status_code == 200


@pytest.mark.both_databases
async def test_the_work_of_a_node_that_stopped_is_taken_over_when_its_claim_expires(tables, web):
    rows, clock = stored(tables, stop=20), tables.clock
    web.app.state.analyst.clock = clock
    subject, until = analyses.Subject(rows[1].id, 0), clock.date() + analyst.CLAIM_MS
    await tables.database.write(lambda db: analyses.claim(db, subject, clock.date(), until))
    await tables.database.write(lambda db: analyses.report(db, subject, percent=40))

    assert (await ask(web, rows)).json() == {"progress": 0.4}
    with patch.object(clock, "date", return_value=until):
        assert (await outcome(web, rows)).status_code == 200


async def test_a_full_queue_refuses_more_and_a_deleted_match_leaves_it(tables, web, pool):
    first, second = (stored(tables, "arne", seed=seed, stop=3) for seed in (0, 1))
    pool.open.clear()
    with patch.object(analyst, "AT_ONCE", 2):
        answers = [await ask(web, first, seat) for seat in (0, 1, 2, 0)]
        assert [each.status_code for each in answers] == [202, 202, 429, 202]
        assert answers[2].json()["values"] == {"cause": "coach", "retry_after": 3}

        await soon(lambda: pool.jobs == 2)
        await web.http.delete(f"/api/admin/matches/{first[1].id}", headers=AS_ADMIN)
        pool.open.set()
        await soon(lambda: not web.app.state.analyst._addresses)
        assert (pool.jobs, tables.rows("SELECT * FROM analyses")) == (2, [])
        assert (await ask(web, second)).status_code == 202


async def test_one_address_cannot_fill_the_queue(tables, pool):
    rows = stored(tables, stop=3)
    pool.open.clear()
    async with WebServer(tables, rate_limits="true") as web:
        with closing(web.app.state.analyst), patch.object(analyst, "AT_ONCE_FOR_AN_ADDRESS", 1):
            statuses = [(await ask(use(web, pool), rows, seat)).status_code for seat in (0, 1)]
    assert statuses == [202, 429]
