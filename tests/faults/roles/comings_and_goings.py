"""The steps by which people get in, change devices and go. Each also updates the model."""

from tests.faults.machines import pick
from tests.faults.roles.world import Caller, World, step, tally

NAMES = ["Ana", "Ben", "Cleo", "Dan", "Eve", "Finn", "Gus"]
ANY, BOTH = range(60), (False, True)
EITHER = 0, 0, 0, 0, 1
"""One table is the busier, so that more happens to the same people."""


class ComingsAndGoings(World):
    async def person(self, device, name):
        answer = await self.call(Caller("", device), "POST", "me/people", name=name)
        return self.know(answer["id"], device)

    def known_at(self, table, which=lambda each: True):
        found = ((each, table.passes.get(self.key_of(each))) for each in self.callers)
        return [caller for caller, given in found if given and which(given)]

    def members_at(self, table):
        return [each for each in self.known_at(table) if table.reads(each.key)[0]]

    async def some_host(self, table):
        """The tab that has the controls. If there is none, the owner comes if they can."""
        owners = [
            each for each in self.members_at(table) if table.member_of(each.key) is table.owner
        ]
        if owners and not self.host_tab(table):
            await self.connect(table, owners[0])
            await self.look()
        return self.host_tab(table)

    def enters(self, table, member, name, caller, *, invited):
        member, knocks = member or table.enrol(name), table.must_knock(member, caller.device)
        assert invited or not table.locked
        member.name, member.plays_on, member.knocking = name, None, True
        if invited or not knocks:
            table.admit(member)
        return member

    async def joins(self, table, caller, name, *, claim=False, connect=True):
        member, device = table.member_of(caller.key), self.device_of(table, caller)
        path = f"tables/{table.code}/join"
        answer = await self.call(caller, "POST", path, name=name, queue=True, claim=claim)
        tally[f"{'claim' if claim else 'join'}: {answer.get('refused')}"] += 1
        if "refused" in answer:
            others = [each for each in self.stored[table].members if each.name == name]
            assert {
                "locked": table.locked and member is not table.owner,
                "name_taken": any(member is None or each.id != member.id for each in others),
                "turned_away": table.turned_away & {caller.key, caller.device},
                "removed": member and member.status == "removed",
                "nobody_to_claim": claim,
                "seat_connected": claim,
            }[answer["refused"]]
            return
        if not (member and table.at_table(member)):
            present = [each for each in table.members if each.status == "present"]
            former = [each for each in table.members if each.status == "left" and each.played]
            namesakes = [each for each in [*present, *former] if claim and each.name == name]
            if namesakes and namesakes != [member]:
                member = await self._claims(table, member, name, caller)
            else:
                member = self.enters(table, member, name, caller, invited=member is table.owner)
        member.seen_on = table.day
        table.give(self.know(answer["token"]).key, "token", member, device)
        if caller.device:
            table.give(caller.key, "person", member, device)
        if connect:
            await self.look()
            await self.connect(table, caller if caller.device else Caller(answer["token"]))

    async def _claims(self, table, former, name, caller):
        """Which of several namesakes was meant is the server's choice."""
        knocks = table.locked or table.must_knock(former, caller.device)
        member = former or table.enrol(name)
        await self.look()
        claimed = next(each.claims for each in self.stored[table].members if each.id == member.id)
        if claimed is None:
            return self.enters(table, member, name, caller, invited=member is table.owner)
        member.claims, member.knocking, member.plays_on = table.members[claimed], knocks, None
        return member

    @step(5, at=EITHER, device=ANY, name=NAMES, connect=BOTH)
    async def join(self, at, device, name, connect):
        device = pick(device, [*self.devices, None])
        caller = await self.person(device, name) if device else Caller("")
        await self.joins(self.tables[at], caller, name, connect=connect)

    @step(4, at=EITHER, who=ANY)
    async def join_again(self, at, who):
        table = self.tables[at]
        gone = self.known_at(table, lambda each: each.member.status != "present")
        if caller := pick(who, gone or self.members_at(table)):
            await self.joins(table, caller, table.passes[caller.key].member.name)

    @step(4, at=EITHER, device=ANY, name=NAMES, whom=ANY, answered=BOTH)
    async def lose_a_device_and_claim(self, at, device, name, whom, answered):
        table = self.tables[at]
        claimed = pick(whom, reversed(table.members))
        if sum(each.claims is not None for each in table.members) >= 3:
            return
        for tab in [tab for tab in self.tabs if tab.member is claimed]:
            self.tabs.remove(tab)
            await tab.close()
        caller = await self.person(pick(device, self.devices), name)
        await self.joins(table, caller, claimed.name, claim=True)
        if answered:
            await self.check_sockets()
            await self.answers_door(table, -1, "approve")

    async def answers_door(self, table, whom, kind):
        await self.look()
        host = await self.some_host(table)
        guest = pick(whom, (each for each in table.members if each.waits))
        if not (host and guest):
            return
        answer = await host.command(kind, member=guest.id)
        tally[f"{kind} {'claim' if guest.claims else 'knock'}: {answer}"] += 1
        if answer != "ack":
            assert answer != "not_owner" or not table.may_displace(host.member, guest.claims)
            assert answer in ("not_host", "not_owner", "seat_connected", "name_taken")
        elif kind == "deny":
            theirs = [(key, each) for key, each in table.passes.items() if each.member is guest]
            table.turned_away |= {
                mark for key, each in theirs for mark in (key, each.device) if mark
            }
            table.let_go(guest)
        elif guest.claims:
            assert table.may_displace(host.member, guest.claims)
            table.approve_claim(guest)
        else:
            table.admit(guest)

    @step(4, at=EITHER, whom=ANY, kind=["approve", "approve", "deny"])
    async def answer_the_door(self, at, whom, kind):
        await self.answers_door(self.tables[at], whom, kind)

    @step(5, at=EITHER, who=ANY, reclaim=BOTH)
    async def come_back(self, at, who, reclaim):
        table = self.tables[at]
        displaced = self.known_at(table, lambda each: not each.holds) if reclaim else []
        if caller := pick(who, displaced or self.known_at(table, lambda each: each.kind != "tv")):
            await self.connect(table, caller, reclaim=reclaim)

    @step(5, who=ANY, how=["leave", "leave", "close", "silence"])
    async def go(self, who, how):
        if not (tab := pick(who, self.awake())):
            return
        if how == "leave" and (member := tab.member):
            assert await tab.command("leave") in ("ack", "left")
            tab.table.quit(member)
            tally["leave"] += 1
        elif how == "silence" and self.place.clock:
            tab.asleep = True
            tally["silence"] += 1
        else:
            self.tabs.remove(tab)
            await tab.close()

    @step(1, who=ANY, device=ANY)
    async def open_a_persons_key(self, who, device):
        if caller := pick(who, self.signed_in):
            secret = (await self.call(caller, "POST", "me/key"))["url"].partition("#key=")[2]
            other = Caller("", pick(device, self.devices))
            assert (await self.call(other, "POST", "me/arrive", secret=secret))["id"] == caller.key
            self.know(caller.key, other.device)
            tally["person's key"] += 1

    @step(1, at=EITHER, who=ANY, sign_out=BOTH)
    async def make_a_tables_key(self, at, who, sign_out):
        table = self.tables[at]
        if caller := pick(who, self.members_at(table)):
            link = await self.call(caller, "POST", f"tables/{table.code}/key", sign_out=sign_out)
            own, device = table.passes[caller.key], self.device_of(table, caller)
            table.revoke(
                own.member, lambda e: e.holds and e is not own and (sign_out or e.kind == "key")
            )
            table.give(self.know(link["url"].partition("#key=")[2]).key, "key", own.member, device)

    @step(2, at=EITHER, which=ANY, device=ANY, kind=["key", "token"])
    async def open_a_tables_key_or_hand_over_a_token(self, at, which, device, kind):
        table, device = self.tables[at], pick(device, self.devices)
        secret = pick(
            which, self.known_at(table, lambda each: each.kind == kind) or self.callers
        ).key
        given, before = table.passes.get(secret), dict(table.passes)
        if given and kind == "token" and table.companions(given.member):
            return
        browser = await self.person(device, "Guest")
        if kind == "key":
            answer = await self.call(browser, "POST", f"tables/{table.code}/arrive", secret=secret)
        else:
            held = [{"code": table.code, "token": secret}]
            answer = await self.call(browser, "POST", "me/tokens", tables=held)
        opened = bool(answer.get("token") or answer.get("codes"))
        assert opened == bool(given and given.kind == kind and given.member.status != "removed")
        tally[f"table's {kind}: {opened}"] += 1
        if not opened:
            return
        if kind == "key":
            table.give(self.know(answer["token"]).key, "token", given.member, device, given.holder)
        person = answer.get("person") or answer["people"][0]
        if person in before and before[person].member is not given.member:
            # Nobody loses a member over it. But someone who was waiting at the door stops waiting.
            assert table.passes.pop(person).member.status == "visitor"
            await self.check_sockets()
        self._meet(person, device)
        table.give(person, "person", given.member, device, given.holder)

    def _meet(self, person, device):
        """What was issued for one table never brings a person from another device."""
        known = any(each.key == person for each in self.callers)
        assert not known or Caller(person, device) in self.signed_in
        return self.know(person, device)

    @step(1, who=ANY)
    async def sign_out(self, who):
        connected = [tab.caller for tab in self.awake() if tab.caller.device]
        if not (caller := pick(who, connected or self.signed_in)):
            return
        devices = (await self.call(caller, "GET", "me"))["devices"]
        this = next(each["id"] for each in devices if each["this"])
        asker = pick(who, (each for each in self.signed_in if each.key == caller.key))
        assert await self.call(asker, "DELETE", f"me/devices/{this}") == {}
        self.signed_in.remove(caller)
        tally["sign out"] += 1
        for table in self.tables:
            if own := table.passes.get(caller.key):
                issued = own.holder, caller.device
                table.revoke(
                    own.member, lambda e, i=issued: (e.holder, e.device) == i and e.kind != "person"
                )

    @step(1, who=ANY)
    async def forget_me(self, who):
        if not (caller := pick(who, reversed(self.signed_in))):
            return
        assert await self.call(caller, "DELETE", "me") == {}
        self.signed_in = [each for each in self.signed_in if each.key != caller.key]
        tally["forget me"] += 1
        for table in self.tables:
            member = table.member_of(caller.key)
            table.passes.pop(caller.key, None)
            merged = [
                each.id
                for each in self.stored[table].members
                if member and each.merged_into == member.id
            ]
            for erased in [member, *(table.members[each] for each in merged)] if member else ():
                table.revoke(erased, lambda each: each.holds)
                table.drop_claims(erased)
                table.quit(erased)
                erased.name = f"Anon {erased.id + 1}"

    @step(2, at=EITHER, who=ANY, name=NAMES)
    async def add_a_companion(self, at, who, name):
        table = self.tables[at]
        if not (caller := pick(who, (each for each in self.members_at(table) if each.device))):
            return
        person, member = await self.person(caller.device, name), table.member_of(caller.key)
        answer = await self.call(caller, "POST", f"tables/{table.code}/companions", name=name)
        tally[f"companion: {answer.get('refused')}"] += 1
        if "refused" in answer:
            return
        companion, row = table.member_of(person.key), self.stored[table].row
        if companion and table.at_table(companion):
            assert companion not in (member, table.owner)
        else:
            hosting = member.id in (row.owner, row.deputy)
            companion = self.enters(table, companion, name, person, invited=hosting)
        companion.plays_on, companion.seen_on = member, table.day
        table.give(person.key, "person", companion, caller.device)

    @step(1, at=EITHER, who=ANY)
    async def pair_a_tv(self, at, who):
        table = self.tables[at]
        caller = pick(who, self.members_at(table))
        if caller is None or len(self.known_at(table, lambda each: each.kind == "tv")) >= 3:
            return
        tv, member = await self.call(Caller(""), "POST", "tvs"), table.member_of(caller.key)
        answer = await self.call(caller, "POST", f"tables/{table.code}/tvs", code=tv["code"])
        hosting = member.id in (table.owner.id, self.stored[table].row.deputy)
        assert ("table" in answer) == (hosting or not (table.locked or table.door))
        if "table" in answer:
            table.give(tv["token"], "tv", member, self.device_of(table, caller))
            tally["TV"] += 1
        await self.connect(table, self.know(tv["token"]))
