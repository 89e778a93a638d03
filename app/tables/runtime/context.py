"""The state that all the parts of one running table use."""

from dataclasses import dataclass, field

from app.clock import Clock
from app.process_pool import ProcessPool
from app.tables.handlers.draft import Draft
from app.tables.play.live_match import LiveMatch
from app.tables.runtime.command_cache import CommandCache
from app.tables.runtime.connection import Connection
from app.tables.runtime.quotas import Quotas
from app.tables.state.table_state import TableState


@dataclass
class TableContext:
    """`state` and `match` are as last committed. Only `adopt` replaces them."""

    clock: Clock
    state: TableState
    match: LiveMatch | None
    commands: CommandCache
    quotas: Quotas
    pool: ProcessPool
    connections: dict[int, Connection] = field(default_factory=dict)
    """Keyed by their numbers in `state.presence`."""
    newcomer: Connection | None = None
    """A connection that the present step admits. It joins `connections` after the commit."""
    progress: bytes | None = None
    """The latest `progress` frame of a tournament, for those who connect later."""
    first_sent: dict[int, float] = field(default_factory=dict)
    """When each recent version of the match was first sent."""

    @property
    def version(self) -> int:
        return self.match.version if self.match else 0

    def sent_at(self, connection: Connection, version: int) -> float:
        """When this socket was first sent this version."""
        return max(self.first_sent[version], connection.greeted_at)

    def draft(self) -> Draft:
        return Draft(self.state, self.match, self.clock.now(), self.clock.date())

    def adopt(self, draft: Draft) -> list[Connection]:
        """Replace the table with a committed draft. Returns the connections that it dropped."""
        if draft.version == 0 and draft.moved:
            self.first_sent.clear()
        self.match = draft.match
        if draft.changed_table is None:
            return []
        self.state, present = draft.changed_table, draft.changed_table.presence.connections
        if self.newcomer:
            self.connections[self.newcomer.number], self.newcomer = self.newcomer, None
        for number, member in present.items():
            connection = self.connections[number]
            connection.member = member
            connection.at_door = member is not None and self.state.members[member].knocking
            connection.seat = None if member is None else self.state.members[member].seat
            connection.companion_seats = self._companion_seats(member)
            own = () if connection.seat is None else (connection.seat,)
            connection.seats = own + connection.companion_seats
        return [self.connections.pop(n) for n in list(self.connections) if n not in present]

    def _companion_seats(self, member: int | None) -> tuple[int, ...]:
        """Always empty in a game with secrets, where a socket must see only one seat."""
        if member is None or self.match is None or not self.match.game.shareable:
            return ()
        seated = enumerate(self.state.members.seated)
        return tuple(s for s, m in seated if m.plays_on == member and m.status == "present")
