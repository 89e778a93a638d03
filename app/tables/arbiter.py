"""The priority queue that gives a race to whoever reacted first, not to the fastest connection.

It never reads a clock: every time is an argument, in milliseconds. See docs/arbitration.md.
"""

import heapq
import math
from collections.abc import Mapping
from enum import IntEnum
from itertools import count
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")

BELIEVED_MS = 600.0
"""How long before its arrival a play can claim to have been made. No move is held for longer."""
MAX_ALLOWANCE_MS = 400.0
"""The cap on `RoundTrip.allowance`."""


class RoundTrip:
    """One socket's round trip, smoothed as TCP does it (RFC 6298). The console shows it."""

    __slots__ = ("allowance", "deviation", "samples", "smoothed")

    def __init__(self) -> None:
        self.samples = 0
        self.smoothed = 0.0
        self.deviation = 0.0
        self.allowance = 0.0
        """An upper estimate: few round trips take longer. It never decides who wins a race."""

    def measure(self, sample_ms: float) -> None:
        self.samples += 1
        # A very slow sample would only hit the cap, and would take minutes to fade from the
        # average.
        sample_ms = min(sample_ms, 2 * MAX_ALLOWANCE_MS)
        # The second sample replaces the first, which was delayed by the page's first drawing.
        if self.samples <= 2:
            self.smoothed, self.deviation = sample_ms, sample_ms / 2
        else:
            self.deviation += (abs(sample_ms - self.smoothed) - self.deviation) / 4
            self.smoothed += (sample_ms - self.smoothed) / 8
        self.allowance = min(self.smoothed + 4 * self.deviation, MAX_ALLOWANCE_MS)


class Rank(IntEnum):
    """Breaks a tie between entries that have the same millisecond. The lowest goes first."""

    OUT_OF_TURN = 0
    IN_TURN = 1
    TIMER = 2


Precedence = tuple[Rank, int]
"""A rank, then how many seats lie between the active player and this one."""

TIMER_PRECEDENCE: Precedence = (Rank.TIMER, 0)


def precedence(seat: int, *, out_of_turn: bool, active: int, players: int) -> Precedence:
    return Rank.OUT_OF_TURN if out_of_turn else Rank.IN_TURN, (seat - active - 1) % players


class Entry(Struct, Generic[T], order=True):
    """Entries sort by their first three fields, since no two have the same serial."""

    moment: int
    precedence: Precedence
    serial: int
    item: T
    seat: int | None
    arrival: float
    allowance: float = 0.0


class Arbiter(Generic[T]):
    def __init__(self) -> None:
        self._heap: list[Entry[T]] = []
        self._serials = count()
        self._previous: dict[int, tuple[int, Precedence]] = {}

    def __len__(self) -> int:
        return len(self._heap)

    @property
    def head(self) -> Entry[T] | None:
        return self._heap[0] if self._heap else None

    def admit(
        self,
        item: T,
        seat: int,
        precedence: Precedence,
        *,
        claimed: float,
        arrival: float,
        allowance: float,
    ) -> Entry[T]:
        """Queue a player's action at the `claimed` time, but at most `allowance` before `arrival`.

        It never goes ahead of the same seat's previous action.
        """
        earliest = math.ceil(arrival - allowance)
        moment = math.floor(min(max(claimed, earliest), arrival))
        place = moment, precedence
        place = self._previous[seat] = max(place, self._previous.get(seat, place))
        entry = Entry(*place, next(self._serials), item, seat, arrival, allowance)
        heapq.heappush(self._heap, entry)
        return entry

    def schedule(
        self,
        item: T,
        when: float,
        seat: int | None = None,
        precedence: Precedence = TIMER_PRECEDENCE,
    ) -> Entry[T]:
        """Queue what the server itself will do: a timer's expiry, or the play of a bot's seat."""
        entry = Entry(math.ceil(when), precedence, next(self._serials), item, seat, when)
        heapq.heappush(self._heap, entry)
        return entry

    def withdraw(self, entry: Entry[T]) -> None:
        self._heap.remove(entry)
        heapq.heapify(self._heap)

    def due(self, allowances: Mapping[int, float]) -> float:
        """When the head can be released, which is once no other seat can still send an earlier
        play.

        `allowances` holds, for each seat that still can, how long after the head's moment to wait.
        """
        if not self._heap:
            return math.inf
        head, longest = self._heap[0], 0.0
        for seat, allowance in allowances.items():
            if allowance > longest and seat != head.seat:
                longest = allowance
        return head.moment + longest

    def pop(self) -> Entry[T]:
        """Release the head. Call it once that is `due`."""
        return heapq.heappop(self._heap)
