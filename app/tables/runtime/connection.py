"""One socket at a table: its member, its unanswered pings, and its rate limit."""

import math

from app.tables.arbiter import BELIEVED_MS, RoundTrip
from app.tables.frames import Frame, Ping, encode, show_out
from app.tables.interface import Client, Link
from app.tables.patches import Shown
from app.token_bucket import TokenBucket
from engine.refusal import Refusal

PING_EVERY_MS = 8000
FRAMES_A_SECOND = 20
FRAME_BURST = 40


class Connection:
    def __init__(self, number: int, link: Link, client: Client, now: float) -> None:
        self.origin = client.origin
        self.takes_patches = client.patches
        self.shown: Shown | None = None
        """What its next patch is based on. With None, it is sent a whole state."""
        self.number = number
        self.link = link
        self.member: int | None = None
        """None for a TV, or for an admin who is watching."""
        self.seat: int | None = None
        self.companion_seats: tuple[int, ...] = ()
        """The seats of its member's companions."""
        self.seats: tuple[int, ...] = ()
        """Every seat that it may play: `seat` and `companion_seats`."""
        self.round_trip = RoundTrip()
        self.heard_at = now
        self.greeted_at = now
        """When it was sent its first state."""
        self.at_door = False
        """Its member is knocking, so it is sent nothing about the table but its settings."""
        self.greeted_at_door: bool | None = None
        """What `at_door` was when it was last greeted. None until it has been."""
        self.quiet = False
        """It has missed a ping, and the table has been told."""
        self.dismissed = False
        self.excess = 0
        """Frames over the limit since the last round of pings."""
        self.cleared = -math.inf
        """Every play that it made at this moment or earlier is known to have arrived."""
        self.asked = -math.inf
        """The latest moment that it has been asked about."""
        self.silent_at = math.inf
        """From this time on it is neither asked nor waited for in races, until it answers a ping.
        """
        self._asks: dict[int, tuple[float, int]] = {}
        """By ping number: when its answer is overdue, and the moment that it asks about."""
        self._frames = TokenBucket(FRAMES_A_SECOND, FRAME_BURST, now)
        self._pings = 0
        self._heartbeat: tuple[int, float] | None = None
        """The number of the plain ping that awaits its answer, and when it was sent."""

    def send(self, frame: Frame) -> None:
        self.link.send(encode(frame))

    def dismiss(self, refusal: Refusal) -> None:
        """Close the socket. Its commands that are still queued will be refused."""
        self.dismissed = True
        show_out(self.link, refusal)

    def ping(self, now: float) -> None:
        self._pings += 1
        self._heartbeat = self._pings, now
        self.send(Ping(self._pings))

    def ask(self, moment: int, seen: int, think_ms: int, now: float) -> None:
        """Ask whether it played before `moment`. Frames arrive in order, so such a play comes
        first.
        """
        self._pings += 1
        self._asks[self._pings] = now + BELIEVED_MS, moment
        self.asked, self.silent_at = moment, min(self.silent_at, now + BELIEVED_MS)
        self.send(Ping(self._pings, seen, think_ms))

    def pong(self, n: int, now: float) -> bool:
        """False if this answers no open ping."""
        if self._heartbeat and n == self._heartbeat[0]:
            self.round_trip.measure(now - self._heartbeat[1])
            self._heartbeat = None
        elif n in self._asks:
            self.cleared = max(self.cleared, self._asks.pop(n)[1])
        else:
            return False
        # The client has answered, so its overdue pings no longer count against it.
        self.asked, self.silent_at = -math.inf, math.inf
        for number, (overdue_at, moment) in list(self._asks.items()):
            if now >= overdue_at:
                del self._asks[number]
            else:
                self.asked, self.silent_at = moment, min(self.silent_at, overdue_at)
        return True

    @property
    def missed_ping(self) -> bool:
        """True if nothing has come since the last heartbeat, from a client that has answered
        before.
        """
        pinged_at = self._heartbeat[1] if self._heartbeat else -math.inf
        return self.round_trip.samples > 0 and self.heard_at <= pinged_at

    def spend(self, now: float) -> bool:
        """Count a frame against the socket's limit. False if it is over."""
        if self._frames.take(now):
            return True
        self.excess += 1
        return False
