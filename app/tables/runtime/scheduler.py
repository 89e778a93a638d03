"""What a table does next, and when: a move that is due, else its inbox, else a review."""

import asyncio
import math
from collections import deque

from app.clock import Alarm
from app.tables.arbiter import Arbiter, Entry
from app.tables.play.moves import Move
from app.tables.runtime.context import TableContext
from app.tables.runtime.inbox import Loaded, Message, Review
from app.tables.runtime.rivals import ask_rivals

Step = Entry[Move] | Message


class Scheduler:
    def __init__(self, context: TableContext) -> None:
        self.arbiter = Arbiter[Move]()
        self.inbox = deque[Message]([Loaded()])
        self.review_at = math.inf
        """When someone's absence will next matter."""
        self.heartbeat_at = math.inf
        """When the sockets are next pinged."""
        self._context = context
        self._waits: dict[int, float] = {}
        """By seat, how long the head of the arbiter is held for those yet to answer."""
        self._sleeper: asyncio.Future[None] | None = None
        self._alarms: list[tuple[float, Alarm]] = []
        """The next to ring comes last."""

    @property
    def asleep(self) -> bool:
        return self._sleeper is not None

    def take(self, now: float) -> Step | None:
        head = self.arbiter.head
        self._waits = ask_rivals(self._context, head, now) if head else {}
        if (entry := self.arbiter.release(now, self._waits)) is not None:
            return entry
        if self.inbox:
            return self.inbox.popleft()
        return Review() if now >= self.review_at else None

    def sleep(self) -> asyncio.Future[None]:
        """For when there is nothing to take. Done when there may be something."""
        sleeper = self._sleeper = asyncio.get_running_loop().create_future()
        when = min(self.arbiter.due(self._waits), self.review_at, self.heartbeat_at)
        # An alarm that is no longer needed does no harm, and costs less than moving it.
        if not self._alarms or when < self._alarms[-1][0]:
            self._alarms.append((when, self._context.clock.call_at(when, self._ring)))
        return sleeper

    def add(self, message: Message) -> None:
        self.inbox.append(message)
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
