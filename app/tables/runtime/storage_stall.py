"""While a commit is held up, so is its table. This tells the sockets, and keeps them alive."""

from app.clock import Alarm
from app.tables.frames import Notice
from app.tables.runtime.connection import PING_EVERY_MS, Connection
from app.tables.runtime.context import TableContext

_PAUSED = Notice("storage_paused")


class StorageStall:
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
        """Whether there was one."""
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
