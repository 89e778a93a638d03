"""Putting a live table in a chosen position."""

from tests.engine.arne.position import position
from tests.support.venue import play_on


async def show(guests):
    """Have the table look at its match again, after a test has rearranged the cards."""
    guests[0].venue.hall.tables[guests[0].code].room.play._look()
    await guests[0].do("pause")
    await guests[0].do("resume")
    await guests[0].venue.wait(max(guest.lag_ms for guest in guests))


async def arne_at(venue, hands, lags=None, timing=None, **layout):
    """Seat 0 is to play. See tests/engine/arne/position.py for how to write a position."""
    guests = await venue.table("arne", len(hands), lags=lags, timing=timing or {})
    venue.hall.tables[guests[0].code].room.play.match = position(hands, **layout).match
    await show(guests)
    return guests


async def rainbow_bluff(venue, players=3, lags=None):
    """The guests, with the one who has just bluffed first."""
    guests = await venue.table("rainbow", players, lags=lags, options={"target": 500})
    return await next_bluff(guests)


async def next_bluff(guests):
    venue, lag_ms = guests[0].venue, max(guest.lag_ms for guest in guests)
    nearest = sorted(guests, key=lambda guest: guest.lag_ms)
    await play_on(nearest, until=lambda _: nearest[0].legal("bluff"))
    await venue.wait(lag_ms)
    await nearest[0].do("act", action=nearest[0].legal("bluff")[0])
    await venue.wait(lag_ms)
    return nearest
