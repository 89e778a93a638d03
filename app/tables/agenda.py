"""What a table does next, and when: a move that is due, else a job, else what time calls for."""

import asyncio
from collections import deque

from app.tables.arbiter import Arbiter, Entry
from app.tables.clock import Alarm
from app.tables.jobs import Job, Review
from app.tables.moves import Move
from app.tables.room import Room

_NEVER = float("inf")

Step = Entry[Move] | Job


class Agenda:
    def __init__(self, room: Room) -> None:
        self.arbiter = Arbiter[Move]()
        self.inbox = deque[Job]([Review()])
        self.review_at = _NEVER
        """When someone's absence will next matter."""
        self.rounds_at = _NEVER
        """When the sockets are next pinged."""
        self._room = room
        self._loop = asyncio.get_running_loop()
        self._allowances: dict[int, float] | None = None
        self._sleeper: asyncio.Future[None] | None = None
        self._alarms: list[tuple[float, Alarm]] = []
        """The next to ring comes last."""

    @property
    def asleep(self) -> bool:
        return self._sleeper is not None

    def take(self, now: float) -> Step | None:
        if (entry := self.arbiter.release(now, self._lags())) is not None:
            return entry
        if self.inbox:
            return self.inbox.popleft()
        return Review() if now >= self.review_at else None

    def sleep(self) -> asyncio.Future[None]:
        """For when there is nothing to take. Done when there may be something."""
        sleeper = self._sleeper = self._loop.create_future()
        self._wake_by(min(self.arbiter.due(self._lags()), self.review_at, self.rounds_at))
        return sleeper

    def add(self, job: Job) -> None:
        self.inbox.append(job)
        self.wake()

    def look_again(self, now: float) -> None:
        """The arbiter has a new entry. The table sleeps on if it is not due yet."""
        if self._sleeper:
            due = self.arbiter.due(self._lags())
            if due <= now:
                self.wake()
            else:
                self._wake_by(due)

    def wake(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper and not sleeper.done():
            sleeper.set_result(None)

    def silence(self) -> None:
        while self._alarms:
            self._alarms.pop()[1].cancel()

    def forget_lags(self) -> None:
        """A round trip was measured, or a step may have changed who can act."""
        self._allowances = None

    def _wake_by(self, when: float) -> None:
        # An alarm that is no longer needed does no harm, and costs less than moving it.
        if not self._alarms or when < self._alarms[-1][0]:
            self._alarms.append((when, self._room.clock.call_at(when, self._ring)))

    def _ring(self) -> None:
        del self._alarms[-1:]
        self.wake()

    def _lags(self) -> dict[int, float]:
        """The allowance of each connected seat that, by public knowledge, could act now."""
        if self._allowances is None:
            allowances = self._allowances = {}
            play, members = self._room.play, self._room.members.by_id
            contenders = play.wait.contenders if play and play.wait else ()
            for line in self._room.presence.lines:
                seat = None if line.member is None else members[line.member].seat
                allowance = line.round_trip.allowance
                if seat in contenders and allowance > allowances.get(seat, 0):
                    allowances[seat] = allowance
        return self._allowances
