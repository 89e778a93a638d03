"""Who is connected, and since when the others have been gone."""

import math
from collections.abc import Iterable

from msgspec import Struct

from app.tables.reasons import Why


class Presence(Struct):
    loaded_at: float
    connections: dict[int, int | None] = {}
    """The member behind each connection's number, oldest first. None is an admin looking in."""
    last_seen: dict[int | None, float] = {}
    dismissed: dict[int, Why] = {}
    """The connections that the latest step shows out, each with the reason."""

    def copy(self) -> "Presence":
        return Presence(self.loaded_at, dict(self.connections), dict(self.last_seen))

    def drop(self, connection: int, now: float) -> None:
        self.last_seen[self.connections.pop(connection)] = now

    def dismiss(self, connections: Iterable[int], reason: Why, now: float) -> None:
        for connection in list(connections):
            self.drop(connection, now)
            self.dismissed[connection] = reason

    def connections_of(self, member: int) -> list[int]:
        """Oldest first. A member can have several tabs open, and each is served alike."""
        return [connection for connection, whose in self.connections.items() if whose == member]

    def connected(self, member: int) -> bool:
        return member in self.connections.values()

    def absent_since(self, member: int) -> float:
        """Infinitely far in the future for one who is here, so that no deadline of theirs comes."""
        return math.inf if self.connected(member) else self.last_seen.get(member, self.loaded_at)
