"""Who should be able to do what at one table. This shares no code with the server.

Seating is not modelled. `seats` is copied from the stored table: each seated member, with the
reason why a bot plays for them, if one does.
"""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Member:
    id: int
    name: str
    first_match: int
    """How many of the table's matches had ended when they first came."""
    status: str = "visitor"
    knocking: bool = False
    claims: "Member | None" = None
    holder: int = 0
    plays_on: "Member | None" = None
    played_on: "Member | None" = None
    """The device that a companion may go back to, after using it as themselves."""
    played: int = 0
    seen_on: int = 0
    kept: frozenset = frozenset()

    @property
    def waits(self):
        return self.knocking or self.claims is not None


@dataclass
class Pass:
    """What a person, a token, a table's key or a TV was given."""

    kind: str
    member: Member
    holder: int
    device: object = None

    @property
    def holds(self):
        return self.holder == self.member.holder


@dataclass(eq=False)
class Table:
    code: str
    members: list = field(default_factory=list)
    passes: dict = field(default_factory=dict)
    ended: list = field(default_factory=list)
    turned_away: set = field(default_factory=set)
    owner: Member | None = None
    locked: bool = False
    door: bool = False
    day: int = 0
    status: str = "lobby"
    seats: dict = field(default_factory=dict)

    def enrol(self, name):
        self.members.append(Member(len(self.members), name, len(self.ended)))
        return self.members[-1]

    def member_of(self, key):
        found = self.passes.get(key)
        return found.member if found and found.holds and found.kind in ("person", "token") else None

    def at_table(self, member):
        return member.status == "present" or member.waits or member.id in self.seats

    def in_play(self, member):
        return member.id in self.seats and self.status != "lobby"

    def reads(self, key):
        """Whether it reads who is here, whether it reads the moves, and which past matches."""
        found = self.passes.get(key)
        status = found.member.status if found and found.holds and found.kind != "key" else None
        if status == "present":
            return (False, True, None) if found.kind == "tv" else (True, True, set(self.ended))
        return False, False, set(found.member.kept) if status == "left" else None

    def refusal_of_socket(self, key):
        found = self.passes.get(key)
        if found is None or found.kind == "key":
            return "bad_token"
        if not found.holds:
            return "seat_claimed"
        return (
            None if found.member.status == "present" or found.member.waits else found.member.status
        )

    def must_knock(self, member, device):
        shared = [each.member for each in self.passes.values() if device and each.device is device]
        return self.door or any(each and each.status == "removed" for each in [member, *shared])

    def may_displace(self, host, member):
        """Whether this host may remove the member, or give them to a claimant."""
        return member is not self.owner and (host is self.owner or host.played * 2 >= member.played)

    def give(self, key, kind, member, device, holder=None):
        self.passes[key] = Pass(kind, member, member.holder if holder is None else holder, device)

    def revoke(self, member, which=lambda each: True):
        ended = [key for key, each in self.passes.items() if each.member is member and which(each)]
        for key in ended:
            del self.passes[key]

    def admit(self, member):
        member.status, member.knocking, member.claims = "present", False, None

    def companions(self, member):
        return [each for each in self.members if each.plays_on is member and self.at_table(each)]

    def quit(self, member):
        if not self.in_play(member):
            self.let_go(member)
        elif member.status == "present" and self.seats[member.id] != "left":
            self.seats[member.id] = "left"
            for companion in self.companions(member):
                self.quit(companion)

    def let_go(self, member):
        self.seats.pop(member.id, None)
        if member.status == "present":
            member.status, member.kept = "left", frozenset(self.ended[member.first_match :])
        member.knocking, member.claims = False, None
        self.show_out(member)
        if member.status == "visitor":
            self.revoke(member)

    def show_out(self, member):
        self.drop_claims(member)
        self.revoke(member, lambda each: each.kind == "tv")
        for companion in self.companions(member):
            self.quit(companion)

    def drop_claims(self, member):
        for claimant in self.members:
            if claimant.claims is member:
                self.let_go(claimant)

    def remove(self, member):
        member.status = "removed"
        (self.show_out if self.in_play(member) else self.let_go)(member)

    def approve_claim(self, claimant):
        claimed = claimant.claims
        self.revoke(claimed, lambda each: each.kind == "tv")
        self._change_hands(claimed, claimed.holder + 1)
        for each in self.passes.values():
            if each.member is claimant and each.holds:
                each.member, each.holder = claimed, claimed.holder
        self.admit(claimed)
        self.arrives(claimed)

    def take_back(self, earlier):
        self.revoke(earlier.member, lambda each: each.holder > earlier.holder)
        self._change_hands(earlier.member, earlier.holder)
        self.admit(earlier.member)

    def _change_hands(self, member, holder):
        member.holder = holder
        for companion in self.companions(member):
            companion.plays_on = None

    def arrives(self, member):
        member.played_on = member.plays_on or member.played_on
        member.plays_on, member.seen_on = None, self.day
        self.drop_claims(member)

    def back_to_lobby(self, host):
        self.status, self.seats[host.id] = "lobby", None
        for member in self.members:
            going = member.status == "removed" or self.seats.get(member.id) == "left"
            if going and member.id in self.seats:
                self.let_go(member)

    def rightful_owners(self, owner):
        """More than one if they have played as many matches as each other."""
        heirs = [
            each
            for each in self.members
            if each.status == "present"
            and each.plays_on is None
            and self.seats.get(each.id) not in ("left", "removed")
        ]
        if owner.status == "present":
            if self.day - owner.seen_on < 30:
                return {owner}
            heirs = [each for each in heirs if each.played and self.day - each.seen_on < 30]
        most = max((each.played for each in heirs), default=0)
        best = [each for each in heirs if each.played == most]
        return {last for each in best for last in self.rightful_owners(each)} or {owner}
