"""The match's one timer. It is an entry in the arbiter, like any move."""

import math

from app.tables.arbiter import Arbiter, Entry
from app.tables.frames import TimerInfo
from app.tables.play.live_match import LiveMatch
from app.tables.play.moves import Deadline, Move
from app.tables.state.table_state import TableState
from engine.game import Wait

LEAST_STRETCH_MS = 10_000
"""Stretching a wait adds its own length to it, or this much if that is more."""


class Timer:
    def __init__(self, arbiter: Arbiter[Move]) -> None:
        self._arbiter = arbiter
        self._timed: tuple[str, int] | None = None
        """The match, and the id of its wait."""
        self._length: float | None = None
        self._extra = 0.0
        """The time that stretching has added to `_length`."""
        self._entry: Entry[Move] | None = None

    def update(
        self, table: TableState, match: LiveMatch | None, now: float, *, stalled: bool
    ) -> None:
        """Called as each committed step is sent to the players. A new timer starts then."""
        if match is None or (wait := match.wait) is None:
            return self._stop()
        length, timed = table.limit_ms(wait), (match.row.id, wait.id)
        # Players lose no time to an outage or a pause: the timer starts afresh after it.
        interrupted = table.paused or stalled or length != self._length
        if timed != self._timed or (interrupted and not wait.fleeting):
            self._stop()
        stretched = length is not None and match.stretched_by is not None
        extra = max(length or 0, LEAST_STRETCH_MS) if stretched else 0
        if self._entry and extra > self._extra:
            later = self._entry.arrival + extra
            self._stop()
            self._entry = self._arbiter.schedule(Deadline(), later)
        self._extra = extra
        if self._entry is None:
            self._timed, self._length = timed, length
            if length is not None and (wait.fleeting or not table.paused):
                self._entry = self._arbiter.schedule(Deadline(), now + length + extra)
        if self._entry and now < self._entry.arrival and all_ready(table, match):
            self._stop()
            self._entry = self._arbiter.schedule(Deadline(), now)
        return None

    def released(self) -> None:
        """Called when the arbiter has released the timer's entry."""
        self._entry = None

    def info(self, wait: Wait, stretched_by: int | None, now: float) -> TimerInfo:
        total = None if self._length is None else round(self._length + self._extra)
        left = max(round(self._entry.arrival - math.floor(now)), 0) if self._entry else None
        info = TimerInfo(wait.id, wait.name, wait.mover, wait.skippable, total, left, wait.discreet)
        info.stretched = stretched_by is not None
        info.stretchable = left is not None and not (wait.fleeting or info.stretched)
        info.stretched_by = None if wait.discreet else stretched_by
        return info

    def _stop(self) -> None:
        if self._entry:
            self._arbiter.withdraw(self._entry)
            self._entry = None


def all_ready(table: TableState, match: LiveMatch) -> bool:
    """Whether every person who is playing is done with the present wait.

    A score sheet does not wait for someone who is offline. A window within a round does, since a
    reload must not cost them a play.
    """
    if not (ready := match.ready or match.going_on):
        return False
    playing = (member.id for member in table.members.people if not member.away)
    awaited = playing if match.going_on else filter(table.presence.connected, playing)
    return all(member in ready for member in awaited)
