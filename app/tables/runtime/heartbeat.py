"""Keeps a table's sockets alive with pings, and notices those that stop answering."""

import math

from app.clock import Alarm
from app.tables.frames import Notice
from app.tables.interface import CLOSE_FOR_NOW
from app.tables.runtime.connection import PING_EVERY_MS, Connection
from app.tables.runtime.context import TableContext
from app.tables.runtime.scheduler import Scheduler
from app.tables.runtime.steps import Disconnect, Quiet

QUIET_AFTER_MS = 3000
"""With a ping unanswered for this long, its player is shown as offline. The socket stays open."""
SILENCE_MS = 30_000

_GRID_MS = 40
"""Tables that are due within this time beat together, which costs far less than waking for each."""

_PAUSED = Notice("storage_paused")


def _on_grid(time: float) -> float:
    return time - time % _GRID_MS


class Heartbeat:
    def __init__(self, context: TableContext, scheduler: Scheduler) -> None:
        self._context = context
        self._scheduler = scheduler
        self._check_at = math.inf
        self._ping_at = scheduler.heartbeat_at = _on_grid(context.clock.now() + PING_EVERY_MS)

    def beat(self, now: float) -> bool:
        """Pings the sockets and returns True, or else checks that they have answered."""
        connections = self._context.connections.values()
        checking, pinging = now >= self._check_at, now >= self._ping_at
        for connection in connections:
            dead = now - connection.heard_at >= SILENCE_MS
            if not connection.quiet and (dead or (checking and connection.missed_ping)):
                connection.quiet = True
                self._scheduler.add(Quiet(connection, connection.heard_at))
            if dead:
                connection.link.close(CLOSE_FOR_NOW)
                self._scheduler.add(Disconnect(connection))
            elif pinging:
                connection.excess = 0
                connection.ping(now)
        self._check_at = _on_grid(now + QUIET_AFTER_MS) if pinging and connections else math.inf
        if pinging:
            self._ping_at = _on_grid(now + PING_EVERY_MS)
        self._scheduler.heartbeat_at = min(self._check_at, self._ping_at)
        return pinging


class StorageStall:
    """A table stands still while its commit is held up. This tells its sockets, and pings them."""

    def __init__(self, context: TableContext) -> None:
        self.entering: set[Connection] = set()
        """Sockets that still wait for their first state."""
        self._context = context
        self._alarm: Alarm | None = None

    @property
    def on(self) -> bool:
        return self._alarm is not None

    def begin(self) -> None:
        for connection in self._context.connections.values():
            connection.send(_PAUSED)
        self._keep_alive()

    def end(self) -> bool:
        """Returns whether a stall was under way."""
        alarm, self._alarm = self._alarm, None
        if alarm:
            alarm.cancel()
        return alarm is not None

    def enter(self, connection: Connection) -> None:
        self.entering.add(connection)
        if self.on:
            connection.send(_PAUSED)

    def _keep_alive(self) -> None:
        clock = self._context.clock
        self._alarm = clock.call_at(clock.now() + PING_EVERY_MS, self._keep_alive)
        for connection in self._context.connections.values():
            connection.ping(clock.now())
        for connection in self.entering:
            connection.send(_PAUSED)
