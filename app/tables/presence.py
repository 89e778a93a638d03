"""Who is connected, and since when the others have been gone."""

from app.tables.line import Line


class Presence:
    def __init__(self, now: float) -> None:
        self.lines: list[Line] = []
        self._loaded_at = now
        self._last_seen: dict[int | None, float] = {}

    def add(self, line: Line) -> None:
        self.lines.append(line)

    def drop(self, line: Line, now: float) -> None:
        self.lines.remove(line)
        self.saw(line.member, now)

    def saw(self, member: int | None, now: float) -> None:
        self._last_seen[member] = now

    def forget(self, member: int) -> None:
        self._last_seen.pop(member, None)

    def lines_of(self, member: int) -> list[Line]:
        """Oldest first. A member can have several tabs open, and each is served alike."""
        return [line for line in self.lines if line.member == member]

    def connected(self, member: int) -> bool:
        return any(line.member == member for line in self.lines)

    def absent_since(self, member: int) -> float:
        """Infinitely far in the future for one who is here, so that no deadline of theirs comes."""
        if self.connected(member):
            return float("inf")
        return self._last_seen.get(member, self._loaded_at)
