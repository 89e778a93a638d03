"""Asks the other players whether they have an earlier play on its way. See docs/arbitration.md."""

from app.tables.arbiter import BELIEVED_MS, Entry
from app.tables.play.moves import Move, PlayerMove
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext

_WIRED_MS = 4
"""A socket with a round trip this short is waited for, which costs less CPU than asking it."""


def ask_rivals(context: TableContext, head: Entry[Move], now: float) -> dict[int, float]:
    """Returns how long after the head's moment to wait, for each seat that has yet to answer.

    Call it once that moment has come. Who is asked depends only on public facts. Nobody is asked
    about a play that will be refused.
    """
    match, move = context.match, head.item
    waits: dict[int, float] = {}
    if match is None or match.wait is None or match.wait.contenders == (head.seat,):
        return waits
    if isinstance(move, PlayerMove) and head.seat is not None:
        on_offer = move.match_id == match.row.id and move.action in match.legal[head.seat]
        if not on_offer or context.state.row.paused:
            return waits
    for rival in context.connections.values():
        if rival.cleared >= head.moment or now >= rival.silent_at:
            continue
        for seat in rival.seats:
            if seat != head.seat and seat in match.wait.contenders:
                waits[seat] = max(_wait_for(context, rival, head, now), waits.get(seat, 0))
    return waits


def _wait_for(context: TableContext, rival: Connection, head: Entry[Move], now: float) -> float:
    if rival.asked < head.moment:
        trip = rival.round_trip
        if trip.samples and trip.allowance <= _WIRED_MS:
            return min(head.arrival + trip.allowance - head.moment, BELIEVED_MS)
        _ask(context, rival, head.moment, now)
    return min(rival.silent_at - head.moment, BELIEVED_MS) if rival.cleared < head.moment else 0


def _ask(context: TableContext, connection: Connection, moment: int, now: float) -> None:
    """The client has no server clock, so the moment is sent as a version and the time since it."""
    for version in reversed(context.first_sent):
        if (sent := context.sent_at(connection, version)) <= moment:
            # Add 1 ms, since a play within the moment's own millisecond can still go first.
            connection.ask(moment, version, int(moment - sent) + 1, now)
            return
    # At that moment the socket had been sent no state, so it cannot claim an earlier play.
    connection.cleared = moment
