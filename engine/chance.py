"""All the luck of a match, drawn from its seed."""

from hashlib import blake2b, sha256
from typing import TypeVar

from msgspec import Struct

SEED_BYTES = 32

T = TypeVar("T")


def seal(seed: bytes) -> str:
    """What players are shown at the start, so they can check the seed at the end."""
    return sha256(seed).hexdigest()


class Chance(Struct):
    """A keyed hash of a counter.

    Unlike `random`, it gives the same draws on every Python version, and earlier draws tell
    nothing about later ones. Stored matches replay through it, so it must never change.
    """

    seed: bytes
    draws: int = 0

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. With 128 bits, the modulo's bias is negligible."""
        digest = blake2b(self.draws.to_bytes(8, "big"), key=self.seed, digest_size=16).digest()
        self.draws += 1
        return int.from_bytes(digest, "big") % bound

    def shuffle(self, cards: list[T]) -> None:
        for last in range(len(cards) - 1, 0, -1):
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
