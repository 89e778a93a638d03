"""What a table does next, and when: a move that is due, its inbox, spectators, then a review."""

import asyncio
import math
from collections import deque

from app.clock import Alarm
from app.tables.arbiter import Arbiter, Entry
from app.tables.play.moves import Move, PlayerMove
from app.tables.runtime.context import TableContext
from app.tables.runtime.fair_share import FairShare, Lane
from app.tables.runtime.inbox import Loaded, Message, Review, SocketCommand
from app.tables.runtime.rivals import ask_rivals
from app.token_bucket import TokenBucket

Step = Entry[Move] | Message


class Scheduler:
    def __init__(self, context: TableContext, share: FairShare | None) -> None:
        self.arbiter = Arbiter[Move]()
        self.inbox = deque[Message]([Loaded()])
        self.from_spectators = deque[SocketCommand]()
        self.budget: TokenBucket | None = None
        """The shared budget that the latest step was taken from, if any."""
        self.review_at = math.inf
        """When someone's absence will next matter."""
        self.heartbeat_at = math.inf
        """When the sockets are next pinged."""
        self._context = context
        self._bots = Lane(share.unattended) if share else None
        self._spectators = Lane(share.spectators) if share else None
        self._due_at = math.inf
        self._sleeper: asyncio.Future[None] | None = None
        self._alarms: list[tuple[float, Alarm]] = []
        """The next to ring comes last."""

    @property
    def asleep(self) -> bool:
        return self._sleeper is not None

    def take(self, now: float) -> Step | None:
        """People's moves come first. Work that nobody waits for takes turns with other tables'."""
        head, self.budget = self.arbiter.head, None
        due_at = self.arbiter.due(ask_rivals(self._context, head, now) if head else {})
        self._due_at = due_at if due_at > now else math.inf
        if head and due_at <= now:
            wanted = not self._bots or isinstance(head.item, PlayerMove) or self._attended()
            if wanted or self._has_turn(self._bots, now):
                return self.arbiter.release(now, {})
        if self.inbox:
            return self.inbox.popleft()
        if self.from_spectators and self._has_turn(self._spectators, now):
            return self.from_spectators.popleft()
        return Review() if now >= self.review_at else None

    def _has_turn(self, lane: Lane | None, now: float) -> bool:
        if lane is None:
            return True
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
        """For when there is nothing to take. Done when there may be something."""
        sleeper = self._sleeper = asyncio.get_running_loop().create_future()
        when = min(self._due_at, self.review_at, self.heartbeat_at)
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
