"""The match's one timer. It is an entry in the arbiter, like any move."""

from app.tables.arbiter import Arbiter, Entry
from app.tables.frames import TimerInfo
from app.tables.moves import Deadline, Move
from app.tables.room import Room
from engine.game import Wait


class Timer:
    def __init__(self, room: Room, arbiter: Arbiter[Move]) -> None:
        self._room = room
        self._arbiter = arbiter
        self._wait_id: int | None = None
        self._length: float | None = None
        self._entry: Entry[Move] | None = None

    def follow(self, now: float, *, dealt: bool, stalled: bool) -> None:
        """Called as each committed change is sent, which is when a new timer starts to run."""
        room = self._room
        wait = room.play.wait if room.play else None
        wait_id = wait.id if wait else None
        if dealt or wait_id != self._wait_id:
            self._wait_id = wait_id
            room.ready.clear()
            self._stop()
        if wait is None:
            return
        length = room.timing.length_ms(wait)
        # Players lose no time to an outage or a pause: the timer starts afresh after it.
        if not wait.fleeting and (room.paused or stalled or length != self._length):
            self._stop()
        if self._entry is None:
            self._length = length
            if length is not None and (wait.fleeting or not room.paused):
                self._entry = self._arbiter.schedule(Deadline(), now + length)
        if room.ready and self._entry and now < self._entry.arrival and self._all_ready():
            self._stop()
            self._entry = self._arbiter.schedule(Deadline(), now)

    def spent(self) -> None:
        """Its entry has left the arbiter."""
        self._entry = None

    def info(self, wait: Wait, now: float) -> TimerInfo:
        total = None if self._length is None else round(self._length)
        left = max(round(self._entry.arrival - now), 0) if self._entry else None
        return TimerInfo(wait.id, wait.name, wait.mover, wait.skippable, total, left)

    def _stop(self) -> None:
        if self._entry:
            self._arbiter.withdraw(self._entry)
            self._entry = None

    def _all_ready(self) -> bool:
        room = self._room
        here = (m for m in room.members.people if not m.away and room.presence.connected(m.id))
        return all(member.id in room.ready for member in here)
