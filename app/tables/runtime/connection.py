"""One socket at a table: whose it is, how far away, and how fast it sends."""

from app.tables.arbiter import RoundTrip
from app.tables.frames import Frame, Ping, Refused, encode
from app.tables.interface import CLOSE_FOR_GOOD, CLOSE_FOR_NOW, Link
from app.tables.reasons import Why
from engine.refusal import Refusal

PING_EVERY_MS = 8000
SILENCE_MS = 30_000
FRAMES_A_SECOND = 20
FRAME_BURST = 40

_PASSING = (
    Why.RESTARTING,
    Why.UNAVAILABLE,
    Why.TABLE_FAILED,
    Why.TOO_FAST,
    Why.HELLO_EXPECTED,
    Why.SERVER_FULL,
)
# The opening burst of pings stops early once the estimate has caught up with the samples.
_BURST_LEAST, _BURST_MOST, _SETTLED_MS = 8, 24, 3


def show_out(link: Link, refusal: Refusal) -> None:
    """Close a socket, saying why, and whether connecting again can help."""
    link.send(encode(Refused.of(None, refusal)))
    link.close(CLOSE_FOR_NOW if refusal.reason in _PASSING else CLOSE_FOR_GOOD)


class Connection:
    def __init__(self, number: int, link: Link, now: float) -> None:
        self.number = number
        self.link = link
        self.member: int | None = None
        """None for an admin who is looking in."""
        self.round_trip = RoundTrip()
        self.heard_at = now
        self.greeted_at = now
        """When it was sent its first state."""
        self.dismissed = False
        self.excess = 0
        """Frames over the limit since the last round of pings."""
        self._credit = float(FRAME_BURST)
        self._credit_at = now
        self._ping = 0
        self._ping_at: float | None = None
        self._bursting = True

    def send(self, frame: Frame) -> None:
        self.link.send(encode(frame))

    def dismiss(self, refusal: Refusal) -> None:
        """Close it. What it sent and is still waiting for will be refused."""
        self.dismissed = True
        show_out(self.link, refusal)

    def ping(self, now: float) -> None:
        self._ping += 1
        self._ping_at = now
        self.send(Ping(self._ping))

    def pong(self, n: int, now: float) -> bool:
        """Measure the round trip. False if this answers no open ping."""
        if n != self._ping or self._ping_at is None:
            return False
        trip, sample = self.round_trip, now - self._ping_at
        self._ping_at = None
        trip.measure(sample)
        if self._bursting:
            settled = trip.samples >= _BURST_LEAST and trip.allowance < sample + _SETTLED_MS
            self._bursting = not settled and trip.samples < _BURST_MOST
            if self._bursting:
                self.ping(now)
        return True

    def spend(self, now: float) -> bool:
        """Count a frame against the socket's limit. False if it is over."""
        earned = (now - self._credit_at) * FRAMES_A_SECOND / 1000
        self._credit, self._credit_at = min(self._credit + earned, FRAME_BURST), now
        if self._credit < 1:
            self.excess += 1
            return False
        self._credit -= 1
        return True
