"""Tables in the test's own process: a real database and journal, a fake clock, seeded secrets."""

import asyncio
import json
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from sqlalchemy import URL, text

from app.clock import Clock
from app.process_pool import ProcessPool
from app.storage.database import Database
from app.storage.journal import Journal
from app.storage.migrate import migrate
from app.tables import credentials
from app.tables.interface import Client, Join, NewTable, Visitor
from app.tables.runtime.registry import TableRegistry
from engine.refusal import Refusal
from tests.support.patches import as_state
from tests.support.sqlite import prepare_sqlite, sqlite_url


@dataclass(eq=False)
class _Alarm:
    when: float
    callback: object
    alarms: list

    def cancel(self):
        if self in self.alarms:
            self.alarms.remove(self)


class FakeClock(Clock):
    def __init__(self):
        self.time = 1000.0
        self.alarms = []

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000_000 + int(self.time)

    def call_at(self, when, callback):
        self.alarms.append(_Alarm(when, callback, self.alarms))
        return self.alarms[-1]


def seeded_secrets(seed):
    rng = Random(seed)
    return SimpleNamespace(
        choice=rng.choice,
        randbits=rng.getrandbits,
        token_bytes=rng.randbytes,
        token_hex=lambda size: rng.randbytes(size).hex(),
        token_urlsafe=lambda size: rng.randbytes(size).hex(),
    )


class InProcessTables:
    def __init__(self, place, seed=0, rate_limits=False, patches=True):
        """`place` is the path of an SQLite file, or a database URL."""
        self.url = place if isinstance(place, URL) else sqlite_url(place)
        self.clock = FakeClock()
        self.rate_limits = rate_limits
        self.patches = patches
        """Whether guests ask for patches, as the pages do."""
        self.ids = (f"c{n}" for n in count())
        self._secrets = patch.object(credentials, "secrets", seeded_secrets(seed))

    async def __aenter__(self):
        self._secrets.start()
        self.database = Database(self.url)
        if self.database.is_sqlite:
            prepare_sqlite(Path(self.url.database))
        migrate(self.database)
        self._open()
        return self

    async def __aexit__(self, *_):
        await self._close()
        self.database.close()
        self._secrets.stop()

    def _open(self):
        self.journal = Journal(self.database, retry_seconds=0.005)
        self.pool = ProcessPool(1)
        self.registry = TableRegistry(
            self.database, self.journal, self.clock, rate_limits=self.rate_limits, pool=self.pool
        )

    async def _close(self):
        await self.registry.close(patience_seconds=0)
        await self.journal.close()
        self.pool.close()

    async def restart(self):
        """Forget everything but the database."""
        await self._close()
        self._open()

    async def settle(self):
        """Until every table has done all that it can without time passing."""
        while any(table.busy for table in self.registry.loaded.values()):  # noqa: ASYNC110
            await asyncio.sleep(0.0001)

    async def wait(self, ms, until=lambda: False):
        """Let fake time pass, or less of it if `until()` comes true."""
        clock, end = self.clock, self.clock.time + ms
        await self.settle()
        while not until() and (due := [alarm for alarm in clock.alarms if alarm.when <= end]):
            alarm = min(due, key=lambda alarm: alarm.when)
            alarm.cancel()
            clock.time = max(clock.time, alarm.when)
            alarm.callback()
            await self.settle()
        if not until():
            clock.time = end

    def before_asking(self, code, kind, meanwhile):
        """Arranges a race: `meanwhile()` is awaited just before this table's next such request."""
        registry, ask = self.registry, self.registry.ask

        async def ask_later(asked_code, request):
            if asked_code == code and isinstance(request, kind):
                registry.ask = ask
                await meanwhile()
            return await ask(asked_code, request)

        registry.ask = ask_later

    def rows(self, query, **parameters):
        with self.database.transaction(writing=False) as connection:
            return [tuple(row) for row in connection.execute(text(query), parameters)]

    def match(self, guest):
        """The engine's own state, for looking behind the cards or arranging them."""
        return self.registry.loaded[guest.code].context.match.engine

    async def connect(self, code, token, lag_ms=0, origin=""):
        guest = Guest(self, code, token, lag_ms)
        guest.table = await self.registry.connect(code, token, guest, Client(origin, self.patches))
        for early in guest.unheard:
            guest.table.hear(early)
        await self.wait(0)
        return guest

    async def join(self, code, name, lag_ms=0, **fields):
        return await self.connect(code, await self.registry.ask(code, Join(name, **fields)), lag_ms)

    async def visit(self, code, name, person=None, device=None, **fields):
        """Joins as a browser does. The person and the device are named after `name` by default."""
        who = Visitor(person or name, device or f"{person or name}'s phone")
        await self.registry.ask(code, Join(name, who=who, **fields))
        return await self.connect(code, who)

    async def table(self, game="arne", players=2, *, start=True, lags=None, **fields):
        """Connected guests in seat order. Seat 0 hosts, and moves first."""
        lags = lags or [0] * players
        ticket = await self.registry.create(NewTable(game, "Player 0", **fields))
        guests = [await self.connect(ticket.code, ticket.token, lags[0])]
        for n, lag_ms in enumerate(lags[1:], 1):
            guests.append(await self.join(ticket.code, f"Player {n}", lag_ms))
        await self.wait(2 * max(lags))
        await guests[0].do("configure", first=0)
        if start:
            await guests[0].do("start")
            await self.wait(max(lags))
        return guests


def _as_typed(frame):
    """As a browser sends it: in UTF-8, with only a lone surrogate escaped."""
    return json.dumps(frame, ensure_ascii=False).encode(errors="backslashreplace").decode()


class Guest:
    """The far end of a socket, `lag_ms` away there and back."""

    def __init__(self, tables, code, token, lag_ms):
        self.tables, self.code, self.token, self.lag_ms = tables, code, token, lag_ms
        self.table = None
        self.unheard = []
        """What it sent before `connect` returned. A real socket queues that too."""
        self.texts = []
        self.frames = []
        self.state = None
        self.answers = {}
        self.close_code = None
        self.asleep = False
        """A phone in a pocket: the socket stays open, and answers nothing."""
        self.pongs_at_once = False
        """As released clients do. A page first waits for as long as it is asked to."""
        self._first_seen = {}

    def _after_lag(self, callback):
        clock = self.tables.clock
        if self.lag_ms:
            clock.call_at(clock.time + self.lag_ms / 2, callback)
        else:
            callback()

    def send(self, frame):
        if self.close_code is None:
            self._after_lag(lambda: self._receive(frame.decode()))

    def close(self, code):
        self.close_code = code

    def _receive(self, text):
        clock, frame = self.tables.clock, as_state(self.state, json.loads(text))
        self.texts.append(text)
        if frame["type"] == "ping":
            if not self.asleep:
                patient = "seen" in frame and not self.pongs_at_once
                when = self.saw(frame["seen"]) + frame["think_ms"] if patient else clock.time
                clock.call_at(when, lambda: self.write(type="pong", n=frame["n"]))
            return
        self.frames.append(frame)
        if frame["type"] == "state":
            self.state = frame
            self._first_seen.setdefault((frame["match"], frame["version"]), clock.time)
        elif frame["type"] in ("ack", "refused"):
            self.answers[frame["id"]] = frame

    def write(self, **frame):
        if self.close_code is None:
            self._after_lag(lambda: self._deliver(_as_typed(frame)))

    def _deliver(self, text):
        (self.table.hear if self.table else self.unheard.append)(text)

    def post(self, kind, **fields):
        """Send a command without waiting, and return its id."""
        command_id = fields.pop("id", None) or next(self.tables.ids)
        self.answers.pop(command_id, None)
        self.write(type=kind, id=command_id, **fields)
        return command_id

    def saw(self, version):
        """When this version of the current match first arrived."""
        return self._first_seen[self.state["match"], version]

    def tap(self, action, **fields):
        """Send an action as a browser does, with the time since its state arrived."""
        seen = self.state["version"]
        think_ms = self.tables.clock.time - self.saw(seen)
        return self.post("act", action=action, **{"seen": seen, "think_ms": think_ms} | fields)

    async def answer(self, command_id):
        await self.tables.wait(2000, until=lambda: command_id in self.answers)
        return self.answers[command_id]

    async def command(self, kind, **fields):
        return await self.answer(self.post(kind, **fields))

    async def do(self, kind, **fields):
        answer = await self.command(kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    async def refusal(self, kind, **fields):
        """The code with which a command is refused."""
        answer = await self.command(kind, **fields)
        assert answer["type"] == "refused", answer
        return answer["code"]

    async def hang_up(self):
        self.close_code = 1000
        self.table.hang_up()
        await self.tables.settle()

    async def reconnect(self):
        return await self.tables.connect(self.code, self.token, self.lag_ms)

    def legal(self, kind):
        return [action for action in self.state["legal"] if action["kind"] == kind]

    def seat(self, seat=None):
        return self.state["seats"][self.state["you"] if seat is None else seat]

    @property
    def me(self):
        return self.state["me"]

    @property
    def names(self):
        return [seat["name"] for seat in self.state["seats"]]

    @property
    def asks(self):
        return [frame for frame in map(json.loads, self.texts) if "think_ms" in frame]

    @property
    def chat(self):
        return [line for frame in self.frames if frame["type"] == "chat" for line in frame["lines"]]

    @property
    def news(self):
        return [(line["news"], line["name"]) for line in self.chat if "news" in line]

    @property
    def parting(self):
        """Why the server closed this socket."""
        return self.close_code and self.answers[None]["code"]


async def refused(awaitable):
    """The code of the refusal that this raises."""
    with pytest.raises(Refusal) as caught:
        await awaitable
    return caught.value.code


async def play_on(guests, until=lambda state: state["status"] == "over", seed=0):
    """Each awaited guest plays at random, and windows run out, until `until(state)`."""
    rng, watcher = Random(seed), guests[0]
    while not until(watcher.state):
        version = watcher.state["version"]
        able = [guest for guest in guests if guest.state["legal"]]
        mover = watcher.state["timer"]["mover"]
        if able and (any(g.state["you"] == mover for g in able) or rng.random() < 0.3):
            guest = rng.choice(able)
            await guest.command("act", action=rng.choice(guest.state["legal"]))
        await watcher.tables.wait(600_000, lambda v=version: watcher.state["version"] != v)
        assert watcher.state["version"] != version, f"stuck at {watcher.state['timer']}"
