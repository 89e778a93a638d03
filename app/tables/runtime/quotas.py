"""Quotas, which keep one address or one table from slowing the server or filling its database.

docs/settings.md lists them, and `bench.neighbours` measures them. An address is known here by its
hash, the origin. The empty origin is the server itself, and has no quota.
"""

from collections.abc import Sequence

from app.clock import Clock
from app.storage.rows import ChatRow, Write
from app.tables.commands import Command, React, Say, Start, StartTournament
from app.tables.reasons import Cause, TryLater, Why
from app.token_bucket import TokenBucket, TokenBuckets

STEP_MS = 0.5
"""The CPU time of one SQL statement. It is spent on the journal's thread, so it is estimated."""
STORED_BYTES_A_DAY = 50_000_000

_STORING = Say, React, Start, StartTournament
_ROW_BYTES = 150
"""What each written row counts as, whether it is new or changed. Chat also counts its text."""
_ADDRESS_MS_A_SECOND, _ADDRESS_BURST_MS = 150, 1000
_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS = 80, 100


class Quotas:
    """The quotas of one process. If they are not `enabled`, nothing is charged, so none is hit."""

    def __init__(self, clock: Clock, *, enabled: bool) -> None:
        self.enabled = enabled
        self.unattended = TokenBucket(_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS, clock.now())
        """The CPU time of all the tables at which only bots are playing."""
        self.spectators = TokenBucket(_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS, clock.now())
        """The CPU time of all spectators' commands."""
        self._clock = clock
        self._time = TokenBuckets(_ADDRESS_MS_A_SECOND, _ADDRESS_BURST_MS)
        self._bytes = TokenBuckets(STORED_BYTES_A_DAY / 86_400, STORED_BYTES_A_DAY)

    def require_time(self, origin: str) -> None:
        if wait_ms := self._time.wait_ms(origin, self._clock.now()):
            raise TryLater(Why.TOO_FAST, Cause.ADDRESS, wait_ms)

    def require_space(self, origin: str) -> None:
        """Checked before a new table, member, match or chat line, but never before a move."""
        if wait_ms := self._bytes.wait_ms(origin, self._clock.now()):
            raise TryLater(Why.TOO_FAST, Cause.STORAGE, wait_ms)

    def admit(self, origin: str, command: Command) -> None:
        """Refuse the command if its sender has used up a quota that it needs."""
        self.require_time(origin)
        if isinstance(command, _STORING):
            self.require_space(origin)

    def charge(
        self, origin: str, ms: float, writes: Sequence[Write], budget: TokenBucket | None = None
    ) -> None:
        """Bill a step that took `ms`. Background work pays for its time from its `budget`."""
        if not self.enabled:
            return
        now = self._clock.now()
        # Each kind of row takes one statement. A `Lane` has paid for the first in advance.
        if len(writes) > 1:
            ms += STEP_MS * (len(set(map(type, writes))) - 1)
        if budget:
            budget.charge(ms, now)
        elif origin:
            self._time.charge(origin, ms + STEP_MS, now)
        if origin and writes:
            size = _ROW_BYTES * len(writes)
            for row in writes:
                if isinstance(row, ChatRow) and row.text:
                    size += len(row.text.encode())
            self._bytes.charge(origin, size, now)


class Lane:
    """One table's place in the queue for a background budget. Tables take turns, in order."""

    def __init__(self, quotas: Quotas, budget: TokenBucket) -> None:
        self.budget = budget
        self._price = STEP_MS if quotas.enabled else 0
        self._turn_at: float | None = None

    def turn_at(self, now: float) -> float:
        """When this table may take its next step. Asking puts it in the queue."""
        if self._turn_at is None:
            self.budget.charge(self._price, now)
            self._turn_at = now + self.budget.wait_ms(now)
        return self._turn_at

    def take_turn(self) -> None:
        self._turn_at = None
