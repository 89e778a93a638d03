"""While a table's commit is held up, so is the table. Its sockets must not take that for death."""

from collections.abc import Iterable

from app.tables.clock import Alarm
from app.tables.frames import Notice, encode
from app.tables.interface import Link
from app.tables.jobs import Entrance, Job
from app.tables.room import Room

_PAUSED = encode(Notice("storage_paused"))


class Outage:
    def __init__(self, room: Room, inbox: Iterable[Job], ping_every_ms: float) -> None:
        self._room = room
        self._inbox = inbox
        self._ping_every_ms = ping_every_ms
        self._alarm: Alarm | None = None

    @property
    def on(self) -> bool:
        return self._alarm is not None

    def begin(self) -> None:
        for line in self._room.presence.lines:
            line.link.send(_PAUSED)
        self._keep_alive()

    def end(self) -> bool:
        """Whether there was one."""
        alarm, self._alarm = self._alarm, None
        if alarm:
            alarm.cancel()
        return alarm is not None

    def explain(self, link: Link) -> None:
        """To a socket that has just come, and will have to wait for its first state."""
        if self.on:
            link.send(_PAUSED)

    def _keep_alive(self) -> None:
        clock = self._room.clock
        self._alarm = clock.call_at(clock.now() + self._ping_every_ms, self._keep_alive)
        for line in self._room.presence.lines:
            line.ping(clock.now())
        for job in self._inbox:
            if isinstance(job, Entrance):
                self.explain(job.link)
