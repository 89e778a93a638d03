"""Everything that a table knows, and what of it is not yet saved. Nothing here waits."""

from collections import deque
from copy import copy

import msgspec

from app.storage.loading import StoredTable
from app.storage.rows import ChatRow, DropMember, MemberRow, NewsCode, Reaction, Write
from app.tables.change import Change
from app.tables.clock import Clock
from app.tables.frames import Paused
from app.tables.line import Line
from app.tables.members import Members
from app.tables.play import Play
from app.tables.presence import Presence
from app.tables.reasons import Why
from app.tables.timing import Timing
from engine import games
from engine.game import AnyGame, Options
from engine.refusal import Refusal

CHAT_LINES_KEPT = 50
MAX_MEMBERS = 200
"""Those who have gone included. Past it, the oldest of them is forgotten."""

_ACTIVITY_GRAIN_MS = 600_000


def game_named(name: str) -> AnyGame:
    game = games.find(name)
    if game is None:
        raise Refusal(Why.UNKNOWN_GAME, games=", ".join(games.names()))
    return game


class Room:
    def __init__(self, stored: StoredTable, play: Play | None, clock: Clock) -> None:
        self.clock = clock
        self.row = stored.row
        self.members = Members(stored.members)
        self.play = play
        self.chat = deque(stored.chat, CHAT_LINES_KEPT)
        self.presence = Presence(clock.now())
        self.change = Change()
        self.host = stored.row.host
        """Who has the host's controls: the table's own host, or a deputy while they are gone."""
        self.paused: Paused | None = None
        self.paused_changed_at = clock.now()
        self.ready: set[int] = set()
        self.deleted = False
        if play is None:
            # An admin may have deleted the match that the table was last showing.
            self.row.status, self.row.match_id = "lobby", None
        self.read_settings()
        self._mark_saved()

    def read_settings(self) -> None:
        self.game = game_named(self.row.game)
        self.options: Options = msgspec.convert(self.row.options, self.game.options)
        self.timing = msgspec.convert(self.row.timing, Timing)

    @property
    def version(self) -> int:
        return self.play.version if self.play else 0

    def playing(self) -> Play:
        if self.play is None or self.play.wait is None:
            raise Refusal(Why.NOT_PLAYING)
        return self.play

    def require_open(self) -> None:
        """A locked table that nobody belongs to can never be entered again."""
        if self.row.locked and not any(self.members):
            raise Refusal(Why.TABLE_CLOSED)

    def require_lobby(self) -> None:
        if self.row.status != "lobby":
            raise Refusal(Why.NOT_IN_LOBBY)

    def enrol(self, name: str) -> MemberRow:
        """A new member, with no seat yet."""
        known = self.members.by_id
        if len(known) >= MAX_MEMBERS:
            del known[next(member.id for member in known.values() if member.gone)]
        member = known[self.row.next_member] = MemberRow(self.row.code, self.row.next_member, name)
        self.row.next_member += 1
        self.presence.saw(member.id, self.clock.now())
        return member

    def let_go(self, member: MemberRow, reason: Why) -> None:
        """The member is no longer at the table. During a match, their seat must be taken first."""
        self.drop_claims(member)
        self.unseat(member)
        self.dismiss(self.presence.lines_of(member.id), reason)
        self.presence.forget(member.id)
        member.gone = True
        if member.bot or member.claims is not None:
            del self.members.by_id[member.id]

    def unseat(self, member: MemberRow) -> None:
        self.members.unseat(member)
        if self.row.first == member.id:
            self.row.first = None

    def drop_claims(self, owner: MemberRow) -> None:
        for claimant in [member for member in self.members if member.claims == owner.id]:
            self.let_go(claimant, Why.CLAIM_DENIED)

    def dismiss(self, lines: list[Line], reason: Why) -> None:
        for line in lines:
            line.dismissed = True
            self.presence.drop(line, self.clock.now())
            self.change.dismissed.append((line, Refusal(reason)))
            self.change.table = True

    def post(
        self,
        member: MemberRow,
        text: str | None = None,
        reaction: Reaction | None = None,
        news: NewsCode | None = None,
    ) -> None:
        earlier = self.change.chat or self.chat
        n = earlier[-1].n + 1 if earlier else 1
        slot = n % CHAT_LINES_KEPT
        line = ChatRow(self.row.code, slot, n, member.id, member.name, text, reaction, news)
        self.change.chat.append(line)

    def announce(self, member: MemberRow, news: NewsCode) -> None:
        """Tell everyone what became of a seat, and keep it with the match."""
        self.post(member, news=news)
        self.change.table = True
        if self.play and self.play.wait and member.seat is not None:
            self.play.misses.pop(member.seat, None)
            self.play.note(member, news, member.away, self.clock.date(), self.change)

    def note_activity(self, member: MemberRow) -> None:
        """Players and the host keep a table from being swept. Coarse, so that it seldom writes."""
        stale = self.clock.date() > self.row.active_at + _ACTIVITY_GRAIN_MS
        if stale and (member.seat is not None or member.id == self.host):
            self.row.active_at = self.clock.date()

    def take_change(self) -> Change:
        """End the step. The change's writes now include every row that differs from the saved."""
        change, self.change = self.change, Change()
        if change.chat:
            self.chat += change.chat
            change.writes += change.chat
        if change.table:
            change.writes += self._unsaved()
            self._mark_saved()
        return change

    def undo(self) -> None:
        """Go back to what is saved, so that a command refused halfway has changed nothing."""
        for line, _ in self.change.dismissed:
            line.dismissed = False
            self.presence.add(line)
        self.row, self.play = copy(self._saved_row), self._saved_play
        self.members = Members(copy(member) for member in self._saved_members.values())
        self.change = Change()
        self.read_settings()

    def _mark_saved(self) -> None:
        self._saved_row, self._saved_play = copy(self.row), self.play
        self._saved_members = {key: copy(member) for key, member in self.members.by_id.items()}

    def _unsaved(self) -> list[Write]:
        now, saved = self.members.by_id, self._saved_members
        writes: list[Write] = [copy(self.row)] if self.row != self._saved_row else []
        writes += [copy(member) for key, member in now.items() if member != saved.get(key)]
        writes += [DropMember(self.row.code, key) for key in saved if key not in now]
        return writes
