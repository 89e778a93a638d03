"""Everything that a table knows, apart from its match."""

import math
from copy import copy

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.storage.queries.load import StoredTable
from app.storage.rows import (
    CredentialRow,
    DropChat,
    DropCredential,
    DropMember,
    DropTable,
    MemberRow,
    TableRow,
    TournamentRow,
    UpdateTable,
    Write,
)
from app.tables.frames import Paused
from app.tables.reasons import Why
from app.tables.settings import game_named
from app.tables.state.chat import ChatLog
from app.tables.state.members import Members
from app.tables.state.presence import Presence
from app.tables.timing import Timing
from engine.game import AnyGame, Options, Wait
from engine.refusal import Refusal


class TableState(Struct):
    row: TableRow
    members: Members
    chat: ChatLog
    presence: Presence
    credentials: dict[str, CredentialRow]
    """By digest, oldest first."""
    paused_changed_at: float
    timing: Timing
    """`row.timing`, converted once because every move reads it. Change it with `set_timing`."""
    tournament: TournamentRow | None = None
    """The one that `row.tournament` names."""
    attended: bool = False
    """At a side table, whether anyone is connected to its parent."""
    paused: Paused | None = None
    deleted: bool = False
    needs_host_since: float = math.inf
    idle_hosts: frozenset[int] = frozenset()
    """Members who kept the table waiting while they had the controls. Acting again clears this."""
    turned_away: dict[str, int] = {}
    """By person and by device, the date until which they cannot ask to be let in again."""

    @classmethod
    def load(cls, stored: StoredTable, now: float) -> "TableState":
        row = stored.row
        if stored.match is None:
            # An admin may have deleted the match that the table was last showing.
            row.status, row.match_id = "lobby", None
        members = Members(stored.members)
        credentials = {each.digest: each for each in stored.credentials}
        chat, presence = ChatLog(stored.chat), Presence(members, now)
        timing = msgspec.convert(row.timing, Timing)
        return cls(row, members, chat, presence, credentials, now, timing, stored.tournament)

    @property
    def running_tournament(self) -> TournamentRow | None:
        return self.tournament if self.tournament and self.tournament.status != "over" else None

    @property
    def host(self) -> int:
        """Who has the host's controls: the owner, or a deputy."""
        return self.row.owner if self.row.deputy is None else self.row.deputy

    @property
    def game(self) -> AnyGame:
        return game_named(self.row.game)

    @property
    def options(self) -> Options:
        options: Options = msgspec.convert(self.row.options, self.game.options)
        return options

    def set_timing(self, timing: Timing) -> None:
        self.timing, self.row.timing = timing, msgspec.to_builtins(timing)

    def limit_ms(self, wait: Wait) -> float | None:
        """How long the match's present wait lasts, or None if it has no limit."""
        untimed = wait.mover is not None and self.members.seated[wait.mover].untimed
        return None if untimed else self.timing.length_ms(wait)

    def is_hosting(self, member: MemberRow) -> bool:
        """Whether they are the owner, or the deputy who has the controls."""
        return member.id in (self.host, self.row.owner)

    def credentials_of(self, member: MemberRow) -> list[CredentialRow]:
        """Oldest first. This includes those of the member's earlier holders."""
        return [each for each in self.credentials.values() if each.member == member.id]

    def require_open(self) -> None:
        if self.row.closed_by:
            raise self.parting(Why.TABLE_CLOSED)

    def parting(self, why: Why) -> Refusal:
        """What someone is told when they are shown out, or kept out."""
        if why is Why.TABLE_CLOSED:
            return Refusal(why, closed_by=self.row.closed_by or "", reason=self.row.closed_reason)
        return Refusal(why)

    def require_lobby(self) -> None:
        if self.row.status != "lobby":
            raise Refusal(Why.NOT_IN_LOBBY)

    def require_no_tournament(self) -> None:
        if self.running_tournament:
            raise Refusal(Why.IN_TOURNAMENT)

    def copy(self) -> "TableState":
        """The copy has the same `turned_away` dict. Never change that in place."""
        members = Members(map(copy, self.members.by_id.values()))
        return replace(
            self,
            row=copy(self.row),
            members=members,
            chat=ChatLog(self.chat.lines),
            presence=self.presence.copy(members),
            credentials=dict(self.credentials),
        )

    def writes_since(self, saved: "TableState") -> list[Write]:
        """The writes that turn the stored rows of `saved` into the rows of this state."""
        if self.deleted:
            return [DropTable(self.row.code)]
        members, saved_members = self.members.by_id, saved.members.by_id
        credentials, kept, code = self.credentials, saved.credentials, self.row.code
        saved_lines, slots = set(saved.chat.lines), {line.slot for line in self.chat.lines}
        return [
            *([UpdateTable(self.row)] if self.row != saved.row else []),
            *([self.tournament] if self.tournament and self.tournament != saved.tournament else []),
            *(member for key, member in members.items() if member != saved_members.get(key)),
            *(DropMember(code, key) for key in saved_members if key not in members),
            *(each for key, each in credentials.items() if each is not kept.get(key)),
            *(DropCredential(code, key) for key in kept if key not in credentials),
            *(line for line in self.chat.lines if line not in saved_lines),
            *(DropChat(code, line.slot) for line in saved_lines if line.slot not in slots),
        ]
