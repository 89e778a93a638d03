"""Moving people between the seats and the queue. Absent people take up no room."""

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import is_around, let_go, unseat
from app.tables.reasons import Why
from app.tables.state.lineup import lineup, queue
from app.tables.state.members import MAX_PLAYERS, MAX_SPECTATORS
from engine.refusal import Refusal


def enqueue(draft: Draft, member: MemberRow) -> None:
    if member.queued is None:
        member.queued = max(_places_in_queue(draft), default=0) + 1


def stand_aside(draft: Draft, member: MemberRow) -> None:
    """Take a member out of their seat, and put them at the front of the queue."""
    unseat(draft, member)
    member.queued = min(_places_in_queue(draft), default=0) - 1


def _places_in_queue(draft: Draft) -> list[int]:
    return [member.queued for member in draft.table.members if member.queued is not None]


def require_room(draft: Draft, member: MemberRow) -> None:
    """Players and watchers each have a limit. So first queue a member who wants a seat."""
    members, watches = draft.table.members, member.queued is None
    others = (m for m in members.spectators if m is not member and m.claims is None)
    alike = sum(is_around(draft, other) for other in others if (other.queued is None) == watches)
    if alike >= (MAX_SPECTATORS if watches else MAX_PLAYERS - len(members.seated)):
        raise Refusal(Why.TOO_CROWDED)


def take_seat(draft: Draft, member: MemberRow) -> None:
    """In the lobby. If every seat is taken, someone who has long been absent makes way."""
    table = draft.table
    if not table.members.has_free_seat(table.game) and (absent := _long_absent(draft)):
        stand_aside(draft, absent[-1])
    table.members.seat_all([member], table.game)


def _long_absent(draft: Draft) -> list[MemberRow]:
    return [member for member in draft.table.members.people if not is_around(draft, member)]


def seat_the_queue(draft: Draft) -> None:
    """In the lobby, seat the queue in free seats.

    Someone who is connected also replaces a person who has long been absent, or else a bot.
    """
    table, coming = draft.table, list[MemberRow]()
    bots = [member for member in table.members.seated if member.bot]
    for member in sorted(queue(table), key=lambda m: not table.presence.connected(m.id)):
        if len(table.members.seated) + len(coming) >= table.game.players[-1]:
            absent = _long_absent(draft)
            if not ((absent or bots) and table.presence.connected(member.id)):
                break
            if absent:
                stand_aside(draft, absent[-1])
            else:
                let_go(draft, bots.pop(), Why.LEFT)
        coming.append(member)
    table.members.seat_all(coming, table.game)


def fit_seats(draft: Draft, seats: int) -> None:
    """For a game with fewer seats. Bots go first, then the absent, then whoever sat down last."""
    table = draft.table

    def claim_to_seat(member: MemberRow) -> tuple[bool, bool]:
        return member.bot is None, table.presence.connected(member.id)

    extra = sorted(table.members.seated, key=claim_to_seat, reverse=True)[seats:]
    for member in reversed(extra):
        if member.bot:
            let_go(draft, member, Why.LEFT)
        else:
            stand_aside(draft, member)


def deal_in(draft: Draft) -> None:
    """Seat exactly the players of the next match. The people left out join the queue."""
    table, seated = draft.table, draft.table.members.seated
    playing = lineup(table)
    for member in reversed([member for member in seated if member not in playing]):
        if member.bot:
            let_go(draft, member, Why.LEFT)
        elif table.presence.connected(member.id) and not member.sitting_out:
            unseat(draft, member)
            enqueue(draft, member)
        else:
            stand_aside(draft, member)
    table.members.seat_all([member for member in playing if member.seat is None], table.game)
    for member in table.members:
        member.sitting_out = False


def vacate(draft: Draft, member: MemberRow) -> None:
    """Free the seat of a bot or of someone who quit."""
    if member.status == "present" and member.away == "removed":
        # A deputy took only their seat, so they stay a member.
        unseat(draft, member)
        member.away = None
    else:
        let_go(draft, member, Why.LEFT)
