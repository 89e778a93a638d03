"""The rules about people and roles, checked after each of many random steps.

1. Nothing issued for one table opens another table, or a person.
2. Adding a person to a device never removes another.
3. A person is at most one member of a table, and is that member again after leaving and joining.
4. After an approved claim, the earlier holder reads nothing, is told why, and can take it back.
5. Someone who left keeps the matches that ended while they were a member. The removed keep none.
6. A refusal or a removal applies to a person and a device. Here, all have the same address.
7. A deputy neither gains nor grants ownership. It is inherited by the member with most matches.
8. If someone who may play is connected, someone connected has the controls within two minutes.
"""

from random import Random

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from tests.faults.machines import on_the_loop, pick
from tests.faults.roles.comings_and_goings import ANY, BOTH, EITHER, NAMES, ComingsAndGoings
from tests.faults.roles.model import Table
from tests.faults.roles.places import DAY_MS
from tests.faults.roles.world import STEPS, step, tally
from tests.support.server import INSTANT


class Roles(ComingsAndGoings):
    @rule(seed=st.integers(0, 2**32))
    def take_a_step(self, seed):
        """Left to choose, Hypothesis would spend a short run on a few kinds of step."""
        self.rng.seed(self.rng.random() + seed)
        steps = [each for each in STEPS if self.place.clock or not each.takes_time]
        (chosen,) = self.rng.choices(steps, [each.weight for each in steps])
        arguments = {name: self.rng.choice(values) for name, values in chosen.choices.items()}
        note(f"# {chosen.run.__name__} {arguments}")
        on_the_loop(chosen.run)(self, **arguments)

    @initialize(seed=st.integers(0, 2**32))
    @on_the_loop
    async def gather(self, seed):
        self.rng, regulars = Random(seed), seed % 4 < 3
        for device, name in zip(self.devices, NAMES[:2], strict=False):
            caller, timing = await self.person(device, name), INSTANT | {"turn_ms": None}
            made = await self.call(
                caller, "POST", "tables", game="rainbow", name=name, timing=timing
            )
            self.tables.append(table := Table(made["code"]))
            table.admit(owner := table.enrol(name))
            table.owner = owner
            table.give(caller.key, "person", owner, device)
            table.give(self.know(made["token"]).key, "token", owner, device)
            await self.connect(table, caller)
        for n in (1, 2, 3):
            await self.look()
            await self.joins(self.tables[0], await self.person(self.devices[n], NAMES[n]), NAMES[n])
            if regulars and n == 2:
                await self.plays(self.tables[0], to_the_end=True)
        tally["examples"] += 1

    async def plays(self, table, *, to_the_end):
        await self.look()
        if not (host := await self.some_host(table)):
            return
        if table.status == "playing":
            tally[f"end: {await host.command('end')}"] += 1
            return
        if await host.command("rematch") != "ack":
            return
        table.back_to_lobby(host.member)
        await self.look()
        await self.check_sockets()
        if host.closed or any(tab.asleep for tab in self.tabs):
            return
        await host.command("configure", options={"target": 3 if to_the_end else 500})
        if await host.command("start") == "ack" and to_the_end:
            await self._play_out(table, host)

    async def _play_out(self, table, watcher):
        rng = Random(0)
        await self.look()
        while table.status == "playing":
            await self.place.wait(1, self.tabs)
            moves = [
                (tab, {"action": action} | own)
                for tab in self.awake(table)
                for own, legal in _legal_at(tab.state)
                for action in legal
            ]
            if moves:
                tab, move = rng.choice(moves)
                await tab.command("act", **move)
            else:
                await self.place.wait(2900, self.tabs)
            if watcher.state["status"] != "playing":
                await self.look()
        for member in table.seats:
            table.members[member].played += 1
        tally["finished matches"] += 1
        # Whoever joins next must do so after the match's last millisecond.
        await self.place.wait(2)

    @step(4, at=EITHER, to_the_end=BOTH)
    async def start_or_end_a_match(self, at, to_the_end):
        await self.plays(self.tables[at], to_the_end=to_the_end)

    @step(2, at=EITHER, locked=[False, False, True], door=[False, True, True])
    async def set_the_lock_and_the_door(self, at, locked, door):
        table = self.tables[at]
        host = await self.some_host(table)
        if host and await host.command("configure", locked=locked, knock=door) == "ack":
            table.locked, table.door = locked, door
            await host.command("say", text="Only for those inside")

    @step(4, at=EITHER, whom=ANY, kind=["remove", "remove", "merge", "hand_over"])
    async def deal_with_someone(self, at, whom, kind):
        table = self.tables[at]
        if not (tab := await self.some_host(table)):
            return
        host, member = tab.member, pick(whom, reversed(table.members))
        answer = await tab.command(kind, member=member.id, into=pick(whom + 1, table.members).id)
        tally[f"{kind}: {answer}"] += 1
        if answer != "ack":
            return
        if kind == "merge":
            assert host is table.owner
            table.quit(member)
        elif kind == "remove" and table.may_displace(host, member):
            table.remove(member)
        elif kind == "hand_over" and host is table.owner:
            table.owner = member

    @step(1, who=ANY)
    async def only_the_owner_closes_a_table(self, who):
        guests = [tab for tab in self.awake() if tab.member not in (None, tab.table.owner)]
        if tab := pick(who, guests):
            assert await tab.command("close") in ("not_host", "not_owner")

    async def restarts(self, which):
        back = self.awake()
        await self.place.restart(which)
        await self.hang_up()
        for tab in back:
            await self.connect(tab.table, tab.caller)
        tally["restarts"] += 1

    @step(1, which=ANY)
    async def restart(self, which):
        await self.restarts(which)

    @step(2, takes_time=True, at=EITHER, restart=BOTH, silently=BOTH)
    async def the_host_goes_and_two_minutes_pass(self, at, restart, silently):
        table = self.tables[at]
        if host := self.host_tab(table):
            for tab in [tab for tab in self.tabs if tab.member is host.member]:
                tab.asleep = True
                if not silently:
                    await tab.close()
        await self.place.wait(60_000, self.tabs)
        await self.check_sockets()
        if restart:
            await self.restarts(0)
        await self.place.wait(61_000, self.tabs)
        await self.look()
        for table in self.tables:
            here = [tab.member for tab in self.awake(table) if tab.member and not tab.member.waits]
            people = [*here, *(each for member in here for each in table.companions(member))]
            # A stranger who has no seat in a running match may not play until it ends.
            if any(table.status != "playing" or m.played or m.id in table.seats for m in people):
                row = self.stored[table].row
                assert table.members[row.owner if row.deputy is None else row.deputy] in here
                tally["controls checked"] += 1

    @step(1, takes_time=True, visitors=[(0,), (1, 1), (2, 5), (3, 7, 3)])
    async def weeks_pass(self, visitors):
        """One person comes back after every 16 days."""
        for who in visitors:
            await self.hang_up()
            await self.place.restart(0)
            await self.place.wait(16 * DAY_MS)
            for table in self.tables:
                table.day += 16
                # Any socket loads the table, which is when it notices how long it has been.
                await self.connect(table, self.know("a wrong token"))
            await self.look()
            if caller := pick(who, reversed(self.members_at(self.tables[0]))):
                await self.connect(self.tables[0], caller)
                await self.look()
            tally["absences of 16 days"] += 1

    @invariant()
    @on_the_loop
    async def each_sees_what_they_may_and_no_more(self):
        await self.place.wait(2)
        await self.look()
        await self.check_sockets()
        tally["steps"] += 1
        await self.check_routes(next(self.steps))


def _legal_at(state):
    """For each seat that is played on this device: the fields that name it, and its actions."""
    yield {}, state["legal"]
    for shared in state.get("shared", ()):
        yield {"as": state["seats"][shared["seat"]]["member"]}, shared["legal"]
