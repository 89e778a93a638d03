"""Token buckets, for every rate that the server keeps in memory. Times are in milliseconds."""


class TokenBucket:
    """Its level can go below zero, since a cost is often known only after the work is done."""

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._rate = per_second / 1000
        self._burst = self._level = burst
        self._at = now

    def level(self, now: float) -> float:
        level = self._level + (now - self._at) * self._rate
        return level if level < self._burst else self._burst

    def charge(self, amount: float, now: float) -> None:
        self._level, self._at = self.level(now) - amount, now

    def take(self, now: float) -> bool:
        """Charge one token, if there is one."""
        if (level := self.level(now)) < 1:
            return False
        self._level, self._at = level - 1, now
        return True

    def wait_ms(self, now: float, amount: float = 0) -> float:
        """How long until the bucket holds `amount`."""
        return max(amount - self.level(now), 0) / self._rate


class TokenBuckets:
    """A bucket for each key. Buckets that have filled up again are dropped, to save memory."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._size = per_second, burst
        self._buckets: dict[str, TokenBucket] = {}
        self._prune_at = 100

    def charge(self, key: str, amount: float, now: float) -> None:
        if key not in self._buckets:
            if len(self._buckets) >= self._prune_at:
                kept = {k: b for k, b in self._buckets.items() if b.level(now) < self._size[1]}
                self._buckets, self._prune_at = kept, 100 + 2 * len(kept)
            self._buckets[key] = TokenBucket(*self._size, now)
        self._buckets[key].charge(amount, now)

    def wait_ms(self, key: str, now: float) -> float:
        """How long until this key's level is back to zero."""
        bucket = self._buckets.get(key)
        return bucket.wait_ms(now) if bucket else 0
