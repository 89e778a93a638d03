"""Which deals of the day can be started. A day is written `2027-01-31`, so days sort as text.

A day's deal opens when that date begins in the first time zone. It closes when the next date ends
in the last time zone, so that everyone has both "today" and "yesterday".
"""

from datetime import date, timedelta

_HOUR_MS = 3_600_000
_FIRST_ZONE_HOURS, _LAST_ZONE_HOURS = 14, -12


def _date_at(now: int, hours: int) -> date:
    return date(1970, 1, 1) + timedelta(days=(now // _HOUR_MS + hours) // 24)


def open_days(now: int) -> list[str]:
    """Oldest first. `now` is in Unix milliseconds."""
    first = _date_at(now, _LAST_ZONE_HOURS - 24)
    count = (_date_at(now, _FIRST_ZONE_HOURS) - first).days + 1
    return [(first + timedelta(days=n)).isoformat() for n in range(count)]
