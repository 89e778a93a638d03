"""What a table does about absent people.

A bot holds an absent player's seat, and a deputy takes an absent host's controls. If no player is
connected, the match pauses.
"""

import math

from app.storage.rows import Away, MemberRow
from app.tables.frames import Paused
from app.tables.handlers import roles
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import announce
from app.tables.handlers.seating import seat_the_queue
from app.tables.state.table_state import TableState

SEAT_HELD_AFTER_MS = 60_000
GATHERING_MS = 10_000
"""How long a match that had nobody connected waits for the others, once one player is back."""
MISSES_BEFORE_HELD = 2
"""A bot holds the seat of a player whose time runs out this often in a row."""


def hold_seat(draft: Draft, member: MemberRow, why: Away) -> None:
    """A bot plays for this member, until they take their seat back."""
    member.away = why
    announce(draft, member, "seat_held")


def take_back(draft: Draft, member: MemberRow) -> None:
    if member.away and member.status == "present":
        member.away = None
        announce(draft, member, "seat_taken_back")


def check(draft: Draft) -> float:
    """Apply every change that is due because someone is absent. Returns when to check again."""
    table, now = draft.table, draft.now
    if table.row.status == "lobby":
        seat_the_queue(draft)
    paused = _why_paused(table, now)
    if paused != table.paused:
        table.paused, table.paused_changed_at = paused, now
    deadlines = [*_check_seats(draft), *([] if table.row.parent else roles.check(draft))]
    if paused == "gathering":
        deadlines.append(table.paused_changed_at + GATHERING_MS)
    return min((when for when in deadlines if when > now), default=math.inf)


def _why_paused(table: TableState, now: float) -> Paused | None:
    if table.row.status != "playing":
        return None
    people, connected = table.members.people, table.presence.connected
    if not (table.attended or any(connected(member.id) for member in people)):
        return "asleep"
    if table.row.paused:
        return "host"
    # After everyone was disconnected, the first player back must not restart the timer while the
    # others are still reconnecting.
    waking = table.paused == "asleep" or (
        table.paused == "gathering" and now < table.paused_changed_at + GATHERING_MS
    )
    if waking and not all(member.away or connected(member.id) for member in people):
        return "gathering"
    return None


def _check_seats(draft: Draft) -> list[float]:
    table = draft.table
    if table.row.status != "playing" or table.paused:
        return []
    deadlines = []
    for member in table.members.people:
        # Only time in which the match was running counts.
        since = max(table.presence.absent_since(member.id), table.paused_changed_at)
        if member.away is None:
            deadlines.append(since + SEAT_HELD_AFTER_MS)
            if draft.now >= deadlines[-1]:
                hold_seat(draft, member, "disconnected")
    return deadlines
