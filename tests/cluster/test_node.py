"""Two nodes in the test's own process, where a fault can be placed between two instants."""

import asyncio
import json
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import pytest

from app.clock import Clock
from app.cluster import messages as m
from app.cluster import ownership, socket_proxy
from app.cluster.node import Node
from app.storage.database import Database, Unreachable
from app.storage.journal import Journal
from app.storage.migrate import migrate
from app.tables.interface import (
    Arrive,
    Client,
    Delete,
    Erase,
    Join,
    NewKey,
    NewTable,
    Sweep,
    WhoIsHere,
)
from app.tables.reasons import TableNotHere
from app.tables.runtime.registry import TableRegistry
from engine.refusal import Refusal
from tests.support.web_server import soon


class Socket:
    def __init__(self):
        self.frames = []
        self.close_code = None

    def send(self, frame):
        self.frames.append(json.loads(frame))

    def close(self, code):
        self.close_code = code

    def say(self, text):
        self.table.hear(json.dumps({"type": "say", "id": text, "text": text}))

    def of(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    @property
    def acks(self):
        return [frame["id"] for frame in self.of("ack")]


class Pair:
    """A table that node a owns."""

    def __init__(self, postgres, redis):
        self._postgres, self._redis = postgres, redis
        self._url = postgres.new_database()
        self._stack = AsyncExitStack()

    async def __aenter__(self):
        self.a, self.b = await self._node(), await self._node()
        ticket = await self.a.create(NewTable("arne", "Ana"))
        self.code, self.token = ticket.code, ticket.token
        await self.a.ask(self.code, Join("Ben"))
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def _node(self):
        self.database = database = self._stack.enter_context(closing(Database(self._url)))
        migrate(database)
        journal = Journal(database)
        self._stack.push_async_callback(journal.close)

        def new_registry(leases):
            return TableRegistry(database, journal, Clock(), rate_limits=False, leases=leases)

        node = Node(database, new_registry, self._redis.url, lease_seconds=4)
        await node.open()
        self._stack.push_async_callback(node.close)
        return node

    async def connect(self, node, token=None):
        socket = Socket()
        socket.table = await node.connect(self.code, token or self.token, socket, Client())
        return socket

    def rows(self, query):
        return self._postgres.rows(self._url.database, query)

    async def evict_a(self):
        """Behind its back."""
        await self.database.write(lambda connection: ownership.resign(connection, self.a.name))

    @property
    def connections_at_a(self):
        return len(self.a.registry.loaded[self.code].context.connections)


@pytest.fixture
async def pair(postgres, redis):
    async with Pair(postgres, redis) as opened:
        yield opened


def lose_next(node, kind):
    """The next packet that carries such a message is numbered, and never published."""
    relay = node._relay

    def send(to, message):
        type(relay).send(relay, to, message)
        if isinstance(message, kind):
            del relay._outbox[to], relay.send

    relay.send = send


@pytest.mark.parametrize(("loser", "kind"), [("b", m.FromSocket), ("a", m.ToSocket)])
async def test_a_lost_frame_is_noticed_though_none_follows_and_the_socket_heals(pair, loser, kind):
    socket = await pair.connect(pair.b)

    lose_next(getattr(pair, loser), kind)
    socket.say("once")
    await soon(lambda: socket.acks)
    socket.say("more")
    await soon(lambda: "more" in socket.acks)

    assert (socket.acks, socket.close_code) == (["once", "more"], None)
    assert pair.rows("SELECT text FROM chat_lines ORDER BY n") == [("once",), ("more",)]
    assert pair.connections_at_a == 1


@pytest.mark.parametrize(("loser", "kind"), [("b", m.Attach), ("a", m.Done)])
async def test_a_hello_whose_call_or_answer_is_lost_is_made_again(pair, loser, kind):
    lose_next(getattr(pair, loser), kind)

    socket = await pair.connect(pair.b)

    assert socket.frames[0]["type"] == "state"
    assert pair.connections_at_a == 1


async def test_a_frame_from_an_earlier_epoch_never_reaches_the_socket(pair):
    socket = await pair.connect(pair.b)
    (call,) = pair.b._rpc_client._calls

    pair.b.receive(pair.a.name, m.ToSocket(call, epoch=0, frame=b'{"type":"stale"}'))
    socket.say("after")

    await soon(lambda: socket.acks)
    assert socket.of("stale") == []


async def test_past_its_lease_a_node_shows_nothing_even_before_its_timers_ring(pair, monkeypatch):
    socket = await pair.connect(pair.a)
    stale = pair.a.registry.loaded[pair.code]
    # As when frozen: node a does nothing, and meanwhile node b takes its table and seats a guest.
    leases = pair.a._leases
    for stopped in (*leases._chores, leases._expiry):
        stopped.cancel()
    await pair.evict_a()
    token = await pair.b.ask(pair.code, Join("Cleo"))

    monkeypatch.setattr(leases, "_until", 0)
    before = len(socket.frames)
    await pair.a.registry.announce("from the stale table")
    hello = asyncio.create_task(pair.connect(pair.a, token))
    await asyncio.sleep(0)
    assert pair.a.registry.loaded[pair.code] is stale
    await leases.begin()

    assert [seat["name"] for seat in (await hello).frames[0]["seats"]] == ["Ana", "Ben", "Cleo"]
    await soon(lambda: len(socket.frames) > before)
    assert socket.of("notice") == []
    assert len(socket.frames[before]["seats"]) == 3


async def test_a_node_that_was_fenced_passes_the_command_on_to_the_new_owner(pair):
    socket = await pair.connect(pair.a)
    await pair.database.write(lambda c: c.exec_driver_sql("UPDATE leases SET node = NULL"))
    await pair.b.ask(pair.code, Join("Cleo"))

    socket.say("hello")

    await soon(lambda: socket.acks)
    assert list(pair.a.registry.loaded) == []
    assert len(socket.of("state")[-1]["seats"]) == 3
    assert (socket.of("refused"), socket.close_code) == ([], None)


async def test_a_table_that_unloads_is_free_for_any_node(pair):
    await pair.a.registry.loaded[pair.code].close(patience_seconds=1)

    await soon(lambda: pair.rows("SELECT node FROM leases") == [(None,)])
    await pair.connect(pair.b)

    assert pair.rows("SELECT node, epoch FROM leases") == [(pair.b.name, 2)]


async def test_sockets_that_hang_up_leave_nothing_behind_on_either_node(pair):
    for _ in range(20):
        (await pair.connect(pair.b)).table.hang_up()

    await soon(lambda: pair.connections_at_a == 0)

    assert (pair.b._proxies, pair.b._rpc_client._calls, pair.a._rpc_server._sockets) == (
        set(),
        {},
        {},
    )


async def test_a_call_to_a_node_that_has_just_left_fails_at_once(pair, monkeypatch):
    monkeypatch.setattr("app.cluster.relay._BEATS_MISSED", 1_000_000)
    await pair.a.close()

    with pytest.raises(TableNotHere):
        await pair.b._rpc_client.ask(pair.a.name, m.ListTables, list)


async def test_the_players_of_a_node_that_has_gone_silent_are_seen_to_be_gone(pair):
    await pair.connect(pair.b)

    # It still listens, as far as Redis can tell, but its beats stop.
    pair.b._relay._beat_seconds = 3600

    await soon(lambda: pair.connections_at_a == 0)
    assert pair.a._rpc_server.relayed_tables == set()


async def test_a_socket_whose_table_stays_out_of_reach_is_told_so_and_closed(pair, monkeypatch):
    socket = await pair.connect(pair.b)
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(socket_proxy, "time", clock)

    pair.b._relay.up.clear()
    pair.b.isolate()
    await soon(lambda: socket.of("notice"))
    for n in range(257):
        socket.say(f"line {n}")
    clock.monotonic = lambda: socket_proxy.PATIENCE_SECONDS + 1

    assert await soon(lambda: socket.close_code) == 1012
    refusals = [(frame["id"], frame["code"]) for frame in socket.of("refused")]
    assert refusals == [("line 256", "too_fast"), (None, "unavailable")]


async def test_a_join_whose_answer_is_lost_has_one_effect_and_gives_a_working_token(pair):
    lose_next(pair.a, m.Done)

    token = await pair.b.ask(pair.code, Join("Cleo"))

    state = (await pair.connect(pair.b, token)).frames[0]
    assert ([seat["name"] for seat in state["seats"]], state["you"]) == (["Ana", "Ben", "Cleo"], 2)


async def test_an_arrival_whose_answer_is_lost_gives_a_working_token(pair):
    secret = await pair.a.ask(pair.code, NewKey(pair.token))
    lose_next(pair.a, m.Done)

    token = await pair.b.ask(pair.code, Arrive(secret))

    assert (await pair.connect(pair.b, token)).frames[0]["you"] == 0


async def test_a_join_cut_off_by_an_outage_longer_than_the_lease_is_waited_out(pair, monkeypatch):
    database, attempts = pair.a._database, []

    def away(**_):
        attempts.append(pair.code in pair.a.registry.loaded)
        raise Unreachable

    with monkeypatch.context() as outage:
        outage.setattr(database, "transaction", away)
        joining = asyncio.create_task(pair.a.ask(pair.code, Join("Cleo")))
        await soon(lambda: attempts)
        pair.a._leases._lapse()
        await soon(lambda: attempts.count(False) > 2)

    assert (await pair.connect(pair.a, await joining)).frames[0]["you"] == 2
    assert pair.rows("SELECT count(*) FROM members") == [(3,)]


async def test_an_answer_from_another_node_has_the_type_that_its_request_declares(pair):
    await pair.connect(pair.a)

    assert await pair.b.ask(pair.code, WhoIsHere()) == ["Ana"]
    assert await pair.b.ask(pair.code, Sweep(0)) is False
    assert await pair.b.ask(pair.code, Erase(())) is None
    assert await pair.b.live() == await pair.a.registry.live() != []


@pytest.mark.parametrize("deleter", ["a", "b"])
async def test_a_table_that_one_node_deletes_while_both_erase_stays_deleted(pair, deleter):
    socket = await pair.connect(pair.a)
    socket.table.hear(json.dumps({"type": "configure", "id": "1", "title": "Ben and Cleo"}))
    await soon(lambda: socket.acks)

    await asyncio.gather(
        getattr(pair, deleter).ask(pair.code, Delete()),
        pair.a.ask(pair.code, Erase((0,))),
        pair.b.ask(pair.code, Erase((1,))),
        return_exceptions=True,
    )

    assert pair.rows("SELECT code FROM tables") == pair.rows("SELECT node FROM leases") == []
    for node in (pair.a, pair.b):
        with pytest.raises(Refusal, match="No table"):
            await node.ask(pair.code, Erase((1,)))
