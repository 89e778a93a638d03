"""Chooses a table's next step: a move that is due, then the inbox, spectators, and absence."""

import asyncio
import math
from collections import deque

from app.clock import Alarm
from app.tables.arbiter import Arbiter
from app.tables.play.moves import Move, PlayerMove
from app.tables.runtime.context import TableContext
from app.tables.runtime.quotas import Lane
from app.tables.runtime.rivals import ask_rivals
from app.tables.runtime.steps import CheckAbsence, Loaded, Play, SocketCommand, Step
from app.token_bucket import TokenBucket


class Scheduler:
    def __init__(self, context: TableContext) -> None:
        self.arbiter = Arbiter[Move]()
        self.inbox = deque[Step]([Loaded()])
        self.from_spectators = deque[SocketCommand]()
        self.budget: TokenBucket | None = None
        """The background budget that pays for the latest step, if it was background work."""
        self.absence_at = math.inf
        """When to check next whether someone has been away for too long."""
        self.heartbeat_at = math.inf
        """When the sockets are next pinged."""
        self._context = context
        self._bots = Lane(context.quotas, context.quotas.unattended)
        self._spectators = Lane(context.quotas, context.quotas.spectators)
        self._due_at = math.inf
        self._sleeper: asyncio.Future[None] | None = None
        self._alarms: list[tuple[float, Alarm]] = []
        """Ordered so that the next alarm to ring is the last in the list."""

    @property
    def asleep(self) -> bool:
        return self._sleeper is not None

    def take(self, now: float) -> Step | None:
        """Spectators, and bots with no person playing, take turns with those of other tables."""
        head, self.budget = self.arbiter.head, None
        due_at = head.moment if head else math.inf
        if head and due_at <= now:
            due_at = self.arbiter.due(ask_rivals(self._context, head, now))
        self._due_at = due_at if due_at > now else math.inf
        if head and due_at <= now:
            wanted = isinstance(head.item, PlayerMove) or self._attended()
            if wanted or self._has_turn(self._bots, now):
                return Play(self.arbiter.pop())
        if self.inbox:
            return self.inbox.popleft()
        if self.from_spectators and self._has_turn(self._spectators, now):
            return self.from_spectators.popleft()
        return CheckAbsence() if now >= self.absence_at else None

    def _has_turn(self, lane: Lane, now: float) -> bool:
        if now < (turn_at := lane.turn_at(now)):
            self._due_at = min(self._due_at, turn_at)
            return False
        lane.take_turn()
        self.budget = lane.budget
        return True

    def _attended(self) -> bool:
        table = self._context.state
        return any(not m.away and table.presence.connected(m.id) for m in table.members.people)

    def sleep(self) -> asyncio.Future[None]:
        """Call it when `take` has no step. The future is done when there may be one."""
        sleeper = self._sleeper = asyncio.get_running_loop().create_future()
        when = min(self._due_at, self.absence_at, self.heartbeat_at)
        # An alarm that is no longer needed only wakes the table, which costs less than cancelling
        # it.
        if not self._alarms or when < self._alarms[-1][0]:
            self._alarms.append((when, self._context.clock.call_at(when, self._ring)))
        return sleeper

    def add(self, step: Step) -> None:
        self.inbox.append(step)
        self.wake()

    def wake(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper and not sleeper.done():
            sleeper.set_result(None)

    def cancel_alarms(self) -> None:
        while self._alarms:
            self._alarms.pop()[1].cancel()

    def _ring(self) -> None:
        del self._alarms[-1:]
        self.wake()
