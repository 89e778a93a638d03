"""Moving people between the seats and the queue."""

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import let_go, unseat
from app.tables.reasons import Why
from app.tables.state.lineup import lineup, queue
from app.tables.state.members import has_quit


def enqueue(draft: Draft, member: MemberRow) -> None:
    if not member.wants_seat:
        member.queued = max(other.queued for other in draft.table.members) + 1
        member.wants_seat = True


def seat_the_queue(draft: Draft) -> None:
    """In the lobby, seat the queue in free seats. Someone who is connected also replaces a bot."""
    table, coming = draft.table, list[MemberRow]()
    bots = [member for member in table.members.seated if member.bot]
    for member in sorted(queue(table), key=lambda m: not table.presence.connected(m.id)):
        if len(table.members.seated) + len(coming) >= table.game.players[-1]:
            if not (bots and table.presence.connected(member.id)):
                break
            let_go(draft, bots.pop(), Why.LEFT)
        coming.append(member)
    table.members.seat_all(coming, table.game)


def deal_in(draft: Draft) -> None:
    """Seat exactly the players of the next match. The people left out join the queue."""
    table, seated = draft.table, draft.table.members.seated
    playing = lineup(table)
    for member in reversed([member for member in seated if member not in playing]):
        if member.bot:
            let_go(draft, member, Why.LEFT)
            continue
        unseat(draft, member)
        if table.presence.connected(member.id) and not member.sitting_out:
            enqueue(draft, member)
        else:
            member.wants_seat, member.queued = True, 0
    table.members.seat_all([member for member in playing if member.seat is None], table.game)
    for member in table.members:
        member.streak = 0 if member.seat is None else member.streak + 1
        member.sitting_out = member.won_last = False


def vacate(draft: Draft, member: MemberRow) -> None:
    """Free the seat of a bot or of someone who quit. An owner whom a deputy removed stays owner."""
    # `sitting_out` is set if a deputy removed the owner, and not if the owner chose to leave.
    if member.id == draft.table.row.host and has_quit(member) and member.sitting_out:
        unseat(draft, member)
        member.away, member.sitting_out = None, False
    else:
        let_go(draft, member, Why.LEFT)
