"""The people and bots of a table, and their seats."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from app.storage.rows import MemberRow
from app.tables.characters import CHARACTERS
from app.tables.reasons import Why
from app.tables.text import likeness, searchable
from engine.game import AnyGame, Level
from engine.refusal import Refusal

MAX_SPECTATORS = 50
"""At the same time, and not counting those who queue for a seat."""
MAX_PLAYERS = 120
"""Those who have a seat or queue for one, and so the size of the largest tournament."""


def has_quit(member: MemberRow) -> bool:
    """They keep their seat, with a bot in it, only until the match is over."""
    return member.away in ("left", "removed")


def is_stranger(member: MemberRow) -> bool:
    """Whether they have no seat, and have never finished a match here."""
    return member.seat is None and not member.matches


def is_vacant(member: MemberRow) -> bool:
    """Whether this seat can be given away: it is a bot's, or its player has quit."""
    return member.bot is not None or has_quit(member)


def bot_plays_for(member: MemberRow) -> bool:
    return member.bot is not None or member.away is not None


def device_of(member: MemberRow) -> int:
    """The member on whose sockets this one plays: themselves, unless they are a companion."""
    return member.id if member.plays_on is None else member.plays_on


def may_sit(member: MemberRow, game: AnyGame) -> bool:
    return member.plays_on is None or game.shareable


class Members:
    def __init__(self, rows: Iterable[MemberRow]) -> None:
        self.by_id = {row.id: row for row in rows}
        """This includes those who have gone. Iterating over `Members` leaves them out."""
        self.seated: list[MemberRow] = []
        """In seat order."""
        self.reseat(sorted((m for m in self if m.seat is not None), key=lambda m: m.seat or 0))

    def __iter__(self) -> Iterator[MemberRow]:
        return (member for member in self.by_id.values() if member.at_table)

    def __getitem__(self, member_id: int) -> MemberRow:
        member = self.by_id.get(member_id)
        if member is None or not member.at_table:
            raise Refusal(Why.UNKNOWN_MEMBER)
        return member

    @property
    def people(self) -> list[MemberRow]:
        """The seated who are not bots, and may come back to their seat."""
        return [m for m in self.seated if m.bot is None and m.status == "present"]

    @property
    def spectators(self) -> list[MemberRow]:
        return [member for member in self if member.seat is None]

    def companions(self, member: MemberRow) -> list[MemberRow]:
        """Those who play on this member's device."""
        return [other for other in self if other.plays_on == member.id]

    def only_strangers_with(self, member: MemberRow) -> bool:
        """Whether they, and all who play on their device, are strangers."""
        return is_stranger(member) and all(map(is_stranger, self.companions(member)))

    def named(self, name: str) -> MemberRow | None:
        wanted = likeness(name)
        return next((m for m in self if m.claims is None and likeness(m.name) == wanted), None)

    def former_player(self, name: str) -> MemberRow | None:
        """Someone by this name who left, and has a line in the standings."""
        return next((m for m in self._former_players() if likeness(m.name) == likeness(name)), None)

    def meant_by(self, typed: str) -> MemberRow | None:
        """Whoever has this very name, or else the only one whose name reads the same."""
        present = [member for member in self if member.status == "present"]
        for fold in (str, likeness, searchable):
            for people in (present, self._former_players()):
                if len(found := [m for m in people if fold(m.name) == fold(typed)]) == 1:
                    return found[0]
        return None

    def _former_players(self) -> list[MemberRow]:
        left = (m for m in self.by_id.values() if m.status == "left" and not m.at_table)
        return [member for member in left if member.matches and member.merged_into is None]

    def merge(self, member: MemberRow, into: MemberRow) -> None:
        """Show one member's results on another's line of the standings."""
        for each in self.by_id.values():
            if each is member or each.merged_into == member.id:
                each.merged_into = into.id
        into.merged_into = None

    def free_name(self, member: MemberRow) -> str:
        """Their own name, with a number if someone else has it now."""
        names = chain([member.name], (f"{member.name[:12].strip()} {n}" for n in count(2)))
        return next(name for name in names if self.named(name) in (None, member))

    def free_bot_name(self, level: Level) -> str:
        family = CHARACTERS[level].names
        names = chain(family, (f"{name} {n}" for n in count(2) for name in family))
        return next(name for name in names if self.named(name) is None)

    def has_free_seat(self, game: AnyGame) -> bool:
        return len(self.seated) < game.players[-1]

    def seat_all(self, members: Sequence[MemberRow], game: AnyGame) -> None:
        """Each in the place and the colour that they had before, or else in the next free ones."""
        if len(self.seated) + len(members) > game.players[-1]:
            raise Refusal(Why.FULL)
        if not all(may_sit(member, game) for member in members):
            raise Refusal(Why.NOT_SHAREABLE)
        for member in sorted(members, key=lambda m: math.inf if m.place is None else m.place):
            holder = next((m for m in self.seated if m.colour == member.colour), None)
            if holder:
                (holder if holder.bot else member).colour = None
            order, member.queued = list(self.seated), None
            order.insert(len(order) if member.place is None else member.place, member)
            self.reseat(order)
        self.recolour(game)

    def unseat(self, member: MemberRow) -> None:
        if member.seat is not None:
            member.place, member.seat = member.seat, None
            self.reseat([other for other in self.seated if other is not member])

    def replace(self, holder: MemberRow, member: MemberRow) -> None:
        """Put a spectator in the holder's very seat, with its colour."""
        member.colour, member.queued = holder.colour, None
        holder.seat = None
        self.reseat([member if other is holder else other for other in self.seated])

    def reseat(self, order: Sequence[MemberRow]) -> None:
        self.seated = list(order)
        for seat, member in enumerate(order):
            member.seat = seat

    def recolour(self, game: AnyGame) -> None:
        """Give a free colour to each seat that has none of this game's."""
        taken, kept = {m.colour for m in self.seated}, {m.colour for m in self.spectators}
        # The colours of those who are not playing just now are handed out last.
        free = iter(sorted((c for c in game.colours if c not in taken), key=kept.__contains__))
        for member in self.seated:
            if member.colour not in game.colours:
                member.colour = next(free)
