"""Shares one process out between addresses and tables. docs/settings.md states the promise."""

from collections.abc import Sequence

from app.storage.rows import Write
from app.tables.reasons import Cause, TryLater, Why
from app.token_bucket import TokenBucket, TokenBuckets

STEP_MS = 0.5
"""What a step costs beyond the time that it is seen to take, mostly for its commit."""
STORED_BYTES_A_DAY = 50_000_000

_ADDRESS_MS_A_SECOND, _ADDRESS_BURST_MS = 150, 1000
_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS = 80, 100


def extra_commit_ms(writes: Sequence[Write]) -> float:
    """Each kind of row takes a statement of its own, and `STEP_MS` covers only the first."""
    return STEP_MS * max(len(set(map(type, writes))) - 1, 0)


class FairShare:
    """An origin stands for an address. The empty one is the server's own, and has no limit."""

    def __init__(self, now: float) -> None:
        self.unattended = TokenBucket(_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS, now)
        """For all the tables at which no person is playing."""
        self.spectators = TokenBucket(_BACKGROUND_MS_A_SECOND, _BACKGROUND_BURST_MS, now)
        """For the commands of all who have no seat."""
        self._time = TokenBuckets(_ADDRESS_MS_A_SECOND, _ADDRESS_BURST_MS)
        self._bytes = TokenBuckets(STORED_BYTES_A_DAY / 86_400, STORED_BYTES_A_DAY)

    def charge(self, origin: str, now: float, *, ms: float = 0, stored: int = 0) -> None:
        if origin:
            self._time.charge(origin, ms, now)
            self._bytes.charge(origin, stored, now)

    def require_time(self, origin: str, now: float) -> None:
        if wait_ms := self._time.wait_ms(origin, now):
            raise TryLater(Why.TOO_FAST, Cause.ADDRESS, wait_ms)

    def require_space(self, origin: str, now: float) -> None:
        """For a new table, member, match or line of chat. A match under way is never cut short."""
        if wait_ms := self._bytes.wait_ms(origin, now):
            raise TryLater(Why.TOO_FAST, Cause.STORAGE, wait_ms)


class Lane:
    """One table's place in the queue for a shared budget. Tables take their turns in order."""

    def __init__(self, budget: TokenBucket) -> None:
        self.budget = budget
        self._turn_at: float | None = None

    def turn_at(self, now: float) -> float:
        """Joins the queue, if this table is not in it yet."""
        if self._turn_at is None:
            self.budget.charge(STEP_MS, now)
            self._turn_at = now + self.budget.wait_ms(now)
        return self._turn_at

    def take_turn(self) -> None:
        self._turn_at = None
