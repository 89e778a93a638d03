"""One table, driven through random joins, drops, silences, commands, expiries and restarts."""

import msgspec
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from app.storage.queries.load import load_table
from app.storage.queries.records import load_record
from app.tables.interface import Arrive, NewKey
from app.tables.reasons import Why
from engine import games
from engine.record import verify
from engine.refusal import Refusal
from tests.faults.machines import AsyncMachine, anyone, on_the_loop, pick, seeded

NAMES = st.sampled_from(["Player 0", "Player 1", "Ana", "Ben", "Cléo", "Pixel"])
GUESTS = ["ready", "sit", "stand", "leave", "take_back", "sit_out", "here", "wait"]
HOSTS = ["start", "start", "pause", "resume", "end", "rematch", "add_bot"]
ON_MEMBERS = ["remove", "hold", "give_seat", "hand_over", "approve", "deny", "set_untimed"]
SHORT = {"arne": {"first_game": True}, "rainbow": {"target": 3}}


class AnythingGoes(AsyncMachine):
    def __init__(self):
        super().__init__()
        self.tables = self.new_tables()
        self.guests, self.sent, self.versions = [], [], {}

    def teardown(self):
        with self.stack, self.tables.database.transaction(writing=False) as connection:
            for match in self.versions:
                if record := load_record(connection, match):
                    verify(record)

    @property
    def here(self):
        return [guest for guest in self.guests if guest.close_code is None and not guest.asleep]

    @property
    def inside(self):
        """Not those who wait at the door."""
        return [guest for guest in self.here if guest.state["table"]["host"] >= 0]

    def pick(self, who, among=None):
        return pick(who, self.here if among is None else among)

    def post(self, guest, kind, **fields):
        if guest:
            self.sent.append((guest, guest.post(kind, **fields)))

    def host(self):
        return next((g for g in self.here if g.me == g.state["table"]["host"]), None)

    async def admit(self, entering):
        try:
            self.guests.append(await entering)
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED:
                raise

    @initialize(game=st.sampled_from(games.names()), start=st.booleans())
    @on_the_loop
    async def gather(self, game, start):
        self.guests = await self.tables.table(game, 3, start=start, options=SHORT[game])
        self.code = self.guests[0].code

    @rule(name=NAMES, how=st.sampled_from([{}, {"watch": True}, {"queue": True}, {"claim": True}]))
    @on_the_loop
    async def join(self, name, how):
        await self.admit(self.tables.join(self.code, name, **how))

    @rule(who=anyone, silently=st.booleans())
    @on_the_loop
    async def drop(self, who, silently):
        if guest := self.pick(who):
            guest.asleep = True
            if not silently:
                await guest.hang_up()

    @rule(who=anyone)
    @on_the_loop
    async def come_back(self, who):
        await self.admit(self.pick(who, self.guests).reconnect())

    @rule(who=anyone)
    @on_the_loop
    async def change_device(self, who):
        async def moving(registry, token):
            secret = await registry.ask(self.code, NewKey(token))
            return await self.tables.connect(
                self.code, await registry.ask(self.code, Arrive(secret))
            )

        await self.admit(moving(self.tables.registry, self.pick(who, self.guests).token))

    @rule(who=anyone, kind=st.sampled_from(GUESTS))
    @on_the_loop
    async def guest_command(self, who, kind):
        self.post(self.pick(who), kind)

    @rule(who=anyone, name=NAMES)
    @on_the_loop
    async def add_companion(self, who, name):
        self.post(self.pick(who), "add_companion", name=name)

    @rule(who=anyone, whom=anyone, kind=st.sampled_from(GUESTS))
    @on_the_loop
    async def companion_command(self, who, whom, kind):
        if guest := self.pick(who, self.inside):
            members = [*guest.state["table"]["spectators"], *guest.state["seats"]]
            if companion := self.pick(
                whom, [each for each in members if each["plays_on"] is not None]
            ):
                self.post(guest, kind, **{"as": companion["member"]})

    @rule(kinds=st.lists(st.sampled_from(HOSTS), min_size=1, max_size=2))
    @on_the_loop
    async def host_commands(self, kinds):
        for kind in kinds:
            self.post(self.host(), kind)

    @rule(kind=st.sampled_from(ON_MEMBERS), whom=anyone, seat=st.integers(0, 4))
    @on_the_loop
    async def deal_with_someone(self, kind, whom, seat):
        if host := self.host():
            members = [*host.state["table"]["spectators"], *host.state["seats"]]
            self.post(
                host, kind, member=self.pick(whom, members)["member"], seat=seat, knock=seat == 4
            )

    @rule(game=st.sampled_from(games.names()), turn_ms=st.sampled_from([None, 200, 60_000]))
    @on_the_loop
    async def reconfigure(self, game, turn_ms):
        if host := self.host():
            self.post(host, "configure", timing={"turn_ms": turn_ms})
            self.post(host, "configure", game=game, options=SHORT[game])
            self.post(host, "arrange", order=[s["member"] for s in reversed(host.state["seats"])])

    @rule(
        choices=st.lists(anyone, min_size=1, max_size=6),
        meanwhile=st.sampled_from([None, *HOSTS, *GUESTS]),
    )
    @on_the_loop
    async def everyone_plays_at_once(self, choices, meanwhile):
        for choice in choices:
            await self.tables.wait(1)
            for guest in self.here:
                if action := self.pick(choice, guest.state["legal"]):
                    self.post(guest, "act", action=action)
        if meanwhile:
            self.post(self.host(), meanwhile)

    @rule(ms=st.sampled_from([300, 3000, 11_000, 65_000, 130_000]))
    @on_the_loop
    async def time_passes(self, ms):
        await self.tables.wait(ms)

    @rule(back=st.booleans())
    @on_the_loop
    async def restart(self, back):
        here = self.here
        await self.tables.restart()
        for guest in here if back else ():
            await self.admit(guest.reconnect())

    @rule(who=anyone)
    @on_the_loop
    async def whoever_stays_can_get_a_match_going(self, who):
        """Everyone else now does nothing more, in whatever state they are."""
        claiming = {
            each["member"]
            for guest in self.inside[:1]
            for each in guest.state["table"]["spectators"]
            if each["claims_member"] is not None
        }
        guest = self.pick(who, [each for each in self.inside if each.me not in claiming])
        if guest is None:
            return
        if guest.state["you"] is not None and guest.seat()["away"] == "left":
            await guest.do("take_back")
        for _ in range(60):
            await guest.do("here")
            table, first = guest.state["table"], guest.state["version"]
            if table["host"] == guest.me:
                break
            await self.tables.wait(60_000)
            if guest.state["status"] == "playing" and guest.state["version"] > first:
                return  # The match goes on, so nobody is stuck.
        if guest.state["status"] == "playing":
            await guest.do("end")
        await guest.do("rematch")
        await guest.do("sit")
        await guest.command("add_bot")
        await guest.do("start")

    @invariant()
    @on_the_loop
    async def everyone_sees_what_is_stored(self):
        await self.tables.wait(2)
        for guest in self.guests:
            assert guest.answers.get(None, {}).get("code") != "table_failed"
        while self.sent:
            guest, command_id = self.sent.pop()
            assert guest.close_code or command_id in guest.answers
        with self.tables.database.transaction(writing=False) as connection:
            stored = load_table(connection, self.code)
        seated = sorted((m for m in stored.members if m.seat is not None), key=lambda m: m.seat)
        assert [member.seat for member in seated] == list(range(len(seated)))
        assert len({member.colour for member in seated}) == len(seated)
        assert all(member.status in ("present", "removed") for member in seated)
        assert games.find(stored.row.game).shareable or all(m.plays_on is None for m in seated)
        version = len(stored.match.actions) if stored.match else 0
        if stored.match:
            assert version >= self.versions.get(stored.row.match_id, 0)
            self.versions[stored.row.match_id] = version
        if stored.row.status == "playing":
            assert [player.member for player in stored.match.players] == [m.id for m in seated]
        for guest in self.inside:
            state = guest.state
            assert (state["status"], state["version"]) == (stored.row.status, version)
            seats = [(seat["member"], seat["name"], seat["away"]) for seat in state["seats"]]
            assert seats == [(member.id, member.name, member.away) for member in seated]
            assert state["you"] == next((m.seat for m in seated if m.id == guest.me), None)
            if state["view"]:
                view = self.tables.match(guest).view(state["you"])
                assert state["view"] == msgspec.json.decode(msgspec.json.encode(view))
            if state["status"] == "playing" and not state["paused"]:
                timer = state["timer"]
                assert timer["left_ms"] is not None or timer["total_ms"] is None, "a stopped timer"


TestAnythingGoes = AnythingGoes.TestCase
TestAnythingGoes.settings = seeded(examples=15, steps=40)
