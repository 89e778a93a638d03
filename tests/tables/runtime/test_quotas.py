"""What one address or one table does costs the others little."""

import asyncio

import pytest

from app.storage.queries.erase import delete_matches
from app.tables.interface import Close, Join, NewTable
from app.tables.play.live_match import LiveMatch
from app.tables.runtime import quotas, registry
from app.tables.runtime.capacity import sweep
from app.tables.state.chat import CHAT_BYTES_KEPT
from engine.refusal import Refusal
from tests.support.server import INSTANT
from tests.support.tables import InProcessTables, play_on

FLAGS = "🏴󠁧󠁢󠁳󠁣󠁴󠁿" * 280


@pytest.fixture
async def tables(tmp_path):
    async with InProcessTables(tmp_path / "tablee.db", rate_limits=True) as opened:
        yield opened


@pytest.fixture
def dear_steps(monkeypatch):
    """On a fake clock a step takes no time, so it costs this alone."""
    monkeypatch.setattr(quotas, "STEP_MS", 20)


async def bots_only(tables):
    options = {"options": {"rounds": 10}, "timing": INSTANT | {"turn_ms": None}}
    (host,) = await tables.table(players=1, bots=("easy",) * 3, **options)
    await host.do("hold", member=host.me)
    return host


async def test_tables_of_bots_share_one_budget_and_a_person_waits_for_none(tables, dear_steps):
    unattended = [await bots_only(tables) for _ in range(3)]
    before = [host.state["version"] for host in unattended]
    await tables.wait(6000)
    made = [host.state["version"] - was for host, was in zip(unattended, before, strict=True)]
    assert 7 <= min(made) <= max(made) <= 9, "80 ms a second, at 20 ms a step, in equal parts"

    person, began = unattended[0], tables.clock.time
    await person.do("take_back")
    await tables.wait(0, until=lambda: person.state["timer"]["mover"] == 0)

    assert (person.state["timer"]["mover"], tables.clock.time) == (0, began)


async def test_the_host_is_answered_at_once_whatever_the_spectators_send(tables, dear_steps):
    host, _ = await tables.table(start=False)
    crowd = [await tables.join(host.code, f"Watcher {n}", watch=True) for n in range(20)]
    began, sent = tables.clock.time, [(each, each.post("here")) for each in crowd * 4]

    await host.do("configure", locked=True)

    assert tables.clock.time == began
    await tables.wait(20_000)
    answers = [guest.answers[command].get("values", {}).get("cause") for guest, command in sent]
    assert answers == [None] * 60 + ["table"] * 20


async def test_an_address_that_takes_more_than_its_time_is_told_when_to_come_back(
    tables, dear_steps
):
    tickets = [await tables.registry.create(NewTable("arne", "Ana")) for _ in range(6)]
    *greedy, other = [
        await tables.connect(
            each.code, each.token, origin="theirs" if each is tickets[-1] else "one"
        )
        for each in tickets
    ]

    answers = [await guest.command("here") for guest in greedy * 35]

    assert answers[-1]["values"]["cause"] == "address"
    await other.do("here")
    await tables.wait(answers[-1]["values"]["retry_after"] * 1000)
    await greedy[0].do("here")


async def test_an_address_stores_a_bounded_number_of_bytes_yet_its_match_ends(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(quotas, "STORED_BYTES_A_DAY", 20_000)
    async with InProcessTables(tmp_path / "small.db", rate_limits=True) as tables:
        ticket = await tables.registry.create(
            NewTable("rainbow", "Ana", {"target": 1}, bots=("easy",))
        )
        host = await tables.connect(ticket.code, ticket.token, origin="one")
        await host.do("start")
        said = [(await host.command("say", text=FLAGS)).get("values") for _ in range(5)]
        assert [each and each["cause"] for each in said] == [None] * 3 + ["storage"] * 2

        await play_on([host])

        assert await host.refusal("start") == "too_fast"
        with pytest.raises(Refusal, match="stored as much"):
            await tables.registry.create(NewTable("arne", "Ana", origin="one"))
        await tables.registry.ask(host.code, Join("Ben", watch=True, origin="another"))


async def test_chat_is_bounded_in_bytes_and_closing_the_table_frees_it(tables):
    (host,) = await tables.table(players=1, start=False)
    for _ in range(20):
        await host.do("say", text=FLAGS)
        await tables.wait(300)

    backlog = (await host.reconnect()).chat
    assert (len(host.chat), backlog) == (20, host.chat[-(CHAT_BYTES_KEPT // len(FLAGS.encode())) :])
    assert tables.rows("SELECT count(*) FROM chat_lines") == [(len(backlog),)]
    await tables.registry.ask(host.code, Close())
    assert tables.rows("SELECT * FROM chat_lines") == []


async def test_a_table_whose_matches_were_deleted_goes_by_itself(tables):
    host, _ = await tables.table()
    await tables.registry.ask(host.code, Close())
    await tables.database.write(
        lambda connection: delete_matches(connection, [host.state["match"]])
    )
    await tables.wait(100_000)

    await sweep(tables.registry, tables.database, tables.clock.date())

    assert tables.rows("SELECT code FROM tables") == []


async def test_long_finished_matches_load_one_at_a_time_and_hold_up_no_short_one(
    tables, monkeypatch
):
    monkeypatch.setattr(registry, "LONG_MATCH", 2)
    *long, (short, _) = [await tables.table() for _ in range(4)]
    for guests in long:
        await play_on(guests, until=lambda state: state["version"] > 2)
        await guests[0].do("end")
    await tables.restart()
    to_thread, held, released = asyncio.to_thread, [], asyncio.Event()

    async def slow(work, stored):
        if work == LiveMatch.resume and stored.actions:
            held.append(stored.row.id)
            await released.wait()
        return await to_thread(work, stored)

    monkeypatch.setattr(asyncio, "to_thread", slow)
    opening = [asyncio.create_task(guests[0].reconnect()) for guests in long]

    assert (await short.reconnect()).state["status"] == "playing"
    assert len(held) <= 1
    released.set()
    assert [guest.state["status"] for guest in await asyncio.gather(*opening)] == ["over"] * 3


async def test_an_address_pays_more_for_steps_that_write_many_kinds_of_row(tables, dear_steps):
    async def accepted(origin, *kinds):
        ticket = await tables.registry.create(NewTable("arne", "Ana", bots=("easy",)))
        host = await tables.connect(ticket.code, ticket.token, origin=origin)
        return [(await host.command(kind))["type"] for kind in kinds * 15].count("ack")

    assert await accepted("light", "here", "here") > 1.5 * await accepted("heavy", "start", "end")
