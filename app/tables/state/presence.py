"""Who is connected, and since when the others have been gone."""

import math
from collections.abc import Collection, Iterable

from msgspec import Struct

from app.storage.rows import CredentialRow
from app.tables.reasons import Why
from app.tables.state.members import Members, device_of


class Presence(Struct):
    members: Members
    loaded_at: float
    connections: dict[int, int | None] = {}
    """The member behind each connection's number, oldest first. None is a TV or an admin."""
    last_seen: dict[int | None, float] = {}
    active_at: dict[int, float] = {}
    """When each member last connected, or gave a command."""
    quiet: dict[int, float] = {}
    """Connections that are open but have stopped answering, and when each was last heard."""
    credentials: dict[int, CredentialRow] = {}
    """What each connection was opened with. An admin's has none."""
    dismissed: dict[int, Why] = {}
    """The connections that the latest step closes, each with the reason."""

    def copy(self, members: Members) -> "Presence":
        fresh = dict(self.connections), dict(self.last_seen), dict(self.active_at), dict(self.quiet)
        return Presence(members, self.loaded_at, *fresh, dict(self.credentials))

    def add(self, connection: int, member: int | None, credential: CredentialRow | None) -> None:
        self.connections[connection] = member
        if credential:
            self.credentials[connection] = credential

    def drop(self, connection: int, now: float) -> None:
        self.credentials.pop(connection, None)
        self._saw(self.connections.pop(connection), self.quiet.pop(connection, now))

    def set_quiet(self, connection: int, heard_at: float | None) -> None:
        """With None, it has been heard again."""
        if heard_at is None:
            self.quiet.pop(connection, None)
        elif connection in self.connections:
            self.quiet[connection] = heard_at
            self._saw(self.connections[connection], heard_at)

    def _saw(self, member: int | None, when: float) -> None:
        self.last_seen[member] = max(when, self.last_seen.get(member, when))

    def dismiss(self, connections: Iterable[int], reason: Why, now: float) -> None:
        for connection in list(connections):
            self.drop(connection, now)
            self.dismissed[connection] = reason

    def connections_of(self, member: int) -> list[int]:
        """Oldest first. A member can have several tabs open, and each is served alike."""
        return [connection for connection, whose in self.connections.items() if whose == member]

    def opened_with(self, digests: Collection[str]) -> list[int]:
        return [number for number, each in self.credentials.items() if each.digest in digests]

    def is_tv(self, connection: int) -> bool:
        return connection in self.credentials and self.credentials[connection].kind == "tv"

    def has_seen(self, member: int) -> bool:
        """Whether they have joined or disconnected since the table was loaded."""
        return self._device(member) in self.last_seen

    @property
    def has_members(self) -> bool:
        return any(m is not None and n not in self.quiet for n, m in self.connections.items())

    def connected(self, member: int) -> bool:
        device = self._device(member)
        if device not in self.connections.values():
            return False
        if not self.quiet:
            # The usual case, and a crowded table asks thousands of times.
            return True
        return any(whose == device and n not in self.quiet for n, whose in self.connections.items())

    def absent_since(self, member: int) -> float:
        """For someone who is connected this is infinity, so no deadline based on it ever comes."""
        if self.connected(member):
            return math.inf
        return self.last_seen.get(self._device(member), self.loaded_at)

    def _device(self, member: int) -> int:
        """A companion comes and goes with the member whose device they share."""
        row = self.members.by_id.get(member)
        return device_of(row) if row else member
