"""What a table does about people who are not there: bots hold seats, a deputy hosts, it sleeps."""

from app.storage.rows import Away, MemberRow
from app.tables.frames import Paused
from app.tables.room import Room

SEAT_HELD_AFTER_MS = 60_000
HOST_REPLACED_AFTER_MS = 120_000
GATHERING_MS = 10_000
MISSES_BEFORE_HELD = 2


def hold_seat(room: Room, member: MemberRow, why: Away) -> None:
    member.away = why
    room.announce(member, "seat_held")


def take_back(room: Room, member: MemberRow) -> None:
    if member.away not in (None, "removed"):
        member.away = None
        room.announce(member, "seat_taken_back")


def review(room: Room) -> float:
    """Apply what absence calls for by now, and return when to look again."""
    now = room.clock.now()
    paused = _why_paused(room, now)
    if paused != room.paused:
        room.paused, room.paused_changed_at = paused, now
        room.change.table = True
    deadlines = [_review_host(room, now), *_review_seats(room, now)]
    if paused == "gathering":
        deadlines.append(room.paused_changed_at + GATHERING_MS)
    return min((when for when in deadlines if when > now), default=float("inf"))


def _why_paused(room: Room, now: float) -> Paused | None:
    if room.row.status != "playing":
        return None
    people, connected = room.members.people, room.presence.connected
    if not any(connected(member.id) for member in people):
        return "asleep"
    if room.row.paused:
        return "host"
    # When everyone was cut off at once, the first one back must not start the clock on the rest.
    waking = room.paused == "asleep" or (
        room.paused == "gathering" and now < room.paused_changed_at + GATHERING_MS
    )
    if waking and not all(member.away or connected(member.id) for member in people):
        return "gathering"
    return None


def _review_seats(room: Room, now: float) -> list[float]:
    if room.row.status != "playing" or room.paused:
        return []
    deadlines = []
    for member in room.members.people:
        # Only time in which the match was running counts.
        since = max(room.presence.absent_since(member.id), room.paused_changed_at)
        if member.away is None:
            deadlines.append(since + SEAT_HELD_AFTER_MS)
            if now >= deadlines[-1]:
                hold_seat(room, member, "disconnected")
    return deadlines


def _review_host(room: Room, now: float) -> float:
    owner = room.members.by_id.get(room.row.host)
    for_good = owner is None or owner.gone
    deadline = room.presence.absent_since(room.row.host) + HOST_REPLACED_AFTER_MS
    if owner and not for_good and owner.away != "left" and now < deadline:
        host: MemberRow | None = owner
    else:
        # Never a spectator: a stranger could wait for an empty table, and hand themselves a seat.
        able = [
            m for m in room.members.people if m.away != "left" and room.presence.connected(m.id)
        ]
        host = min(able, key=lambda member: member.id != room.host, default=None)
    if host and for_good:
        room.row.host = host.id
        room.change.table = True
    if host and host.id != room.host:
        room.host = host.id
        room.post(host, news="new_host")
        room.change.table = True
    return deadline
