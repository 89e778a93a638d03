"""Pings a table's sockets, and notices those that stop answering."""

import math

from app.tables.interface import CLOSE_FOR_NOW
from app.tables.runtime.connection import PING_EVERY_MS
from app.tables.runtime.context import TableContext
from app.tables.runtime.inbox import Disconnect, Quiet
from app.tables.runtime.scheduler import Scheduler

QUIET_AFTER_MS = 3000
"""With a ping unanswered for this long, its player is shown as offline. The socket stays open."""
SILENCE_MS = 30_000


class Heartbeat:
    def __init__(self, context: TableContext, scheduler: Scheduler) -> None:
        self._context = context
        self._scheduler = scheduler
        self._check_at = math.inf
        self._ping_at = scheduler.heartbeat_at = context.clock.now() + PING_EVERY_MS

    def beat(self, now: float) -> None:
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
        self._check_at = now + QUIET_AFTER_MS if pinging and connections else math.inf
        if pinging:
            self._ping_at = now + PING_EVERY_MS
        self._scheduler.heartbeat_at = min(self._check_at, self._ping_at)
