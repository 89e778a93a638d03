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
        self._allowances: dict[int, float] | None = None
        self._sleeper: asyncio.Future[None] | None = None
        self._alarm: Alarm | None = None
        self._alarm_at = _NEVER

    @property
    def asleep(self) -> bool:
        return self._sleeper is not None

    def take(self, now: float) -> Step | None:
        step: Step | None = self.arbiter.release(now, self._lags())
        if step is None and self.inbox:
            step = self.inbox.popleft()
        if step is None and now >= self.review_at:
            step = Review()
        return step

    def sleep(self) -> asyncio.Future[None]:
        """Done when there is something to do."""
        sleeper = self._sleeper = asyncio.get_running_loop().create_future()
        self.look_again()
        return sleeper

    def add(self, job: Job) -> None:
        self.inbox.append(job)
        self.wake()

    def look_again(self) -> None:
        """The arbiter has a new entry, or the alarm rang. The table sleeps on if nothing is due."""
        if self._sleeper is None:
            return
        due, clock = self.arbiter.due(self._lags()), self._room.clock
        when = min(_NEVER if due is None else due, self.review_at, self.rounds_at)
        if when <= clock.now():
            self.wake()
        # An alarm that rings too early does no harm, and costs less than moving it every time.
        elif when < self._alarm_at:
            self.silence()
            self._alarm, self._alarm_at = clock.call_at(when, self._ring), when

    def wake(self) -> None:
        sleeper, self._sleeper = self._sleeper, None
        if sleeper and not sleeper.done():
            sleeper.set_result(None)

    def silence(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, _NEVER

    def forget_lags(self) -> None:
        """A round trip was measured, or a step may have changed who can act."""
        self._allowances = None

    def _ring(self) -> None:
        self._alarm, self._alarm_at = None, _NEVER
        self.look_again()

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
