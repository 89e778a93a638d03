"""Putting a live table in a chosen position."""

from tests.engine.arne.position import position
from tests.support.tables import play_on


async def show(guests):
    """Have the table look at its match again, after a test has rearranged the cards."""
    guests[0].tables.registry.loaded[guests[0].code].context.match.refresh()
    await guests[0].do("pause")
    await guests[0].do("resume")
    await guests[0].tables.wait(max(guest.lag_ms for guest in guests))


async def arne_at(tables, hands, lags=None, timing=None, **layout):
    """Seat 0 is to play. See tests/engine/arne/position.py for how to write a position."""
    guests = await tables.table("arne", len(hands), lags=lags, timing=timing or {})
    tables.registry.loaded[guests[0].code].context.match.engine = position(hands, **layout).match
    await show(guests)
    return guests


async def rainbow_bluff(tables, players=3, lags=None):
    """The guests, with the one who has just bluffed first."""
    guests = await tables.table("rainbow", players, lags=lags, options={"target": 500})
    return await next_bluff(guests)


async def next_bluff(guests):
    tables, lag_ms = guests[0].tables, max(guest.lag_ms for guest in guests)
    nearest = sorted(guests, key=lambda guest: guest.lag_ms)
    await play_on(nearest, until=lambda _: nearest[0].legal("bluff"))
    await tables.wait(lag_ms)
    await nearest[0].do("act", action=nearest[0].legal("bluff")[0])
    await tables.wait(lag_ms)
    return nearest
