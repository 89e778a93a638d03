"""Devices, programs and tabs at two tables, and the checks of what each of them can see."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

from app.storage.queries.load import load_people
from tests.faults.machines import AsyncMachine, pick
from tests.faults.roles.places import Tab
from tests.support.past import bearer
from tests.support.web_server import Device, open_socket, soon

tally = Counter()
"""What has happened so far, by kind and outcome."""


class Step(NamedTuple):
    run: Callable
    weight: int
    takes_time: bool
    choices: dict


STEPS = []


def step(weight, *, takes_time=False, **choices):
    """Lists a method as a random step. Each argument is chosen from the values given for it."""

    def register(run):
        STEPS.append(Step(run, weight, takes_time, choices))
        return run

    return register


class Caller(NamedTuple):
    """A person's id with a device that they use or once used, or else a secret by itself."""

    key: str
    device: Device | None = None


class World(AsyncMachine):
    def __init__(self):
        super().__init__()
        self.place = self.new_place()
        self.program, *self.devices = (
            Device(SimpleNamespace(port=self.place.ports[0])) for _ in range(6)
        )
        self.tables, self.tabs, self.callers, self.signed_in = [], [], [], []
        self.stored, self._checked, self._turn = {}, {}, 0
        self.steps = count(1)

    def new_place(self):
        raise NotImplementedError

    def teardown(self):
        with self.stack:
            self.portal.call(self.hang_up)
            for device in (self.program, *self.devices):
                self.portal.call(device.http.aclose)

    async def hang_up(self):
        tabs, self.tabs = self.tabs, []
        await asyncio.gather(*(tab.close() for tab in tabs))

    def know(self, key, device=None):
        caller = Caller(key, device)
        if caller not in self.callers:
            self.callers.append(caller)
        if device and caller not in self.signed_in:
            self.signed_in.append(caller)
        return caller

    def key_of(self, caller):
        """A person who was signed out of a device is nobody there."""
        return caller.key if caller.device is None or caller in self.signed_in else None

    def device_of(self, table, caller):
        """A token counts as used on the device that it was issued to."""
        found = table.passes.get(caller.key)
        return caller.device or (found.device if found and found.kind != "key" else None)

    def awake(self, table=None):
        return [tab for tab in self.tabs if table in (None, tab.table) and not tab.asleep]

    def host_tab(self, table):
        row = self.stored[table].row
        host = table.members[row.owner if row.deputy is None else row.deputy]
        tabs = [tab for tab in self.awake(table) if tab.member in (host, table.owner)]
        # An owner who gives a command has the controls again.
        return max(tabs, key=lambda tab: tab.member is host, default=None)

    def _at_next_node(self, device):
        self._turn += 1
        device.port = pick(self._turn // 3, self.place.ports)
        device.http.base_url = device.origin = f"http://127.0.0.1:{device.port}"
        return device

    async def call(self, caller, method, path, **body):
        """The answer's JSON. A refusal has its code under `refused`."""
        device = self._at_next_node(caller.device or self.program)
        if caller.device:
            answer = await device.call(method, path, caller.key, **body)
        else:
            headers = bearer(caller.key) if caller.key else {}
            url = f"/api/{path}"
            answer = await device.http.request(method, url, headers=headers, json=body or None)
        assert answer.status_code < 500, answer.text
        tally["requests"] += 1
        found = answer.json() if answer.content else {}
        return found if answer.is_success else {"refused": found["code"]}

    async def connect(self, table, caller, *, reclaim=False):
        """A token takes a claimed member back by connecting, and a person does so by asking."""
        device, key = self._at_next_node(caller.device or self.program), self.key_of(caller)
        member = table.member_of(key)
        if member and sum(tab.member is member for tab in self.tabs) >= 3:
            return
        expected = table.refusal_of_socket(key) if key else "unknown_person"
        if expected == "seat_claimed" and (reclaim or not caller.device):
            earlier = table.passes[key]
            expected = "removed" if earlier.member.status == "removed" else None
            if expected is None:
                table.take_back(earlier)
                tally["take back"] += 1
        if caller.device:
            socket = await device.open(table.code, person=caller.key, reclaim=reclaim)
        else:
            socket = await open_socket(device.port, table.code, key)
        tab = Tab(socket, table, caller)
        self.tabs.append(tab)
        await soon(lambda: tab.state or tab.closed)
        assert tab.parting == expected, (tab.parting, expected)
        tally[f"connect: {expected}"] += 1
        if expected:
            self.tabs.remove(tab)
        elif tab.member:
            table.arrives(tab.member)
            if (
                table.status == "over"
                and tab.member.status == "present"
                and tab.state["status"] == "lobby"
            ):
                # The result was too old to show.
                table.back_to_lobby(tab.member)

    async def look(self):
        """Copies what the model leaves out, and checks who owns each table."""
        for table in self.tables:
            query = partial(load_people, code=table.code)
            stored = self.stored[table] = await self.place.database.read(query)
            table.status = stored.row.status
            table.seats = {each.id: each.away for each in stored.members if each.seat is not None}
            if table.status == "over" and stored.row.match_id not in table.ended:
                table.ended.append(stored.row.match_id)
            for row in stored.members:
                shares = row.status == "present" and row.plays_on is not None
                if shares and not (member := table.members[row.id]).plays_on:
                    assert row.plays_on == member.played_on.id, "on somebody else's device"
                    member.plays_on = member.played_on
            owner = table.members[stored.row.owner]
            assert owner in table.rightful_owners(table.owner), "the wrong owner"
            tally["inheritances"] += owner is not table.owner
            table.owner = owner

    async def check_sockets(self):
        """Frames take a moment to arrive, so a check that fails is tried again for a while."""
        deadline = time.monotonic() + self.place.patience_seconds
        await asyncio.gather(*(tab.catch_up() for tab in self.tabs))
        for tab in self.tabs:
            while (wrong := self._wrong_with(tab)) and time.monotonic() < deadline:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            assert not wrong, (wrong, tab.parting, tab.member)
        self.tabs = [tab for tab in self.tabs if not tab.closed]

    def _wrong_with(self, tab):
        table, member, state = tab.table, tab.member, tab.state
        if table.refusal_of_socket(self.key_of(tab.caller)):
            return (
                not (tab.closed and (tab.parting or tab.asleep)) and "not shown out, with a reason"
            )
        if tab.closed:
            return not tab.asleep and "shown out"
        if state["me"] != (member and member.id):
            return "opens another member"
        inside = not (member and member.knocking)
        if (state["table"]["host"] >= 0) != inside or (state["seats"] and not inside):
            return "on the wrong side of the door"
        if not (member and inside) and any(frame["type"] == "chat" for frame in tab.frames):
            return "reads the chat"
        if state["you"] is not None and state["seats"][state["you"]]["member"] != member.id:
            return "sees another seat"
        return None

    async def check_routes(self, turn):
        """All whose rights should have changed are tried, and one other caller in turn."""
        pairs = [(table, caller) for caller in self.callers for table in self.tables]
        for table, caller in pairs:
            rights = table.reads(self.key_of(caller))
            changed = self._checked.get((table, caller), table.reads(None)) != rights
            if changed or (table, caller) == pick(-7 * turn, pairs):
                self._checked[table, caller] = rights
                await self._check_reader(table, caller, *rights)
        await self._check_home(pick(-turn, (each for each in self.callers if each.device)))

    async def _check_reader(self, table, caller, here, moves, matches):
        async def get(path):
            return await self.call(caller, "GET", f"tables/{table.code}/{path}")

        assert ("names" in await get("here")) == here
        assert ((await get("moves")).get("refused") in (None, "not_playing")) == moves
        listed = (await get("matches?limit=100")).get("matches")
        running = {self.stored[table].row.match_id} - set(table.ended) if here else set()
        assert (listed if listed is None else {each["id"] for each in listed} - running) == matches
        # A record opens for any of a device's people.
        readers = [each for each in self.signed_in if each.device is caller.device]
        kept = [table.reads(each.key)[2] or () for each in (readers if caller.device else [caller])]
        for match in table.ended[-1:]:
            record = await self.call(caller, "GET", f"matches/{match}")
            assert ("refused" not in record) == any(match in each for each in kept)

    async def _check_home(self, caller):
        me = await self.call(caller, "GET", "me")
        if caller not in self.signed_in:
            assert me == {"refused": "unknown_person"}
            return
        theirs = {table.code for table in self.tables if table.reads(caller.key)[0]}
        assert {each["code"] for each in me["tables"]} == theirs
        people = {each.key for each in self.signed_in if each.device is caller.device}
        assert {each["id"] for each in (me, *me["others"])} == people
