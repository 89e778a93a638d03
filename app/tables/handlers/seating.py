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
    """In the lobby: into free seats, and for those who are here, into bots' seats too."""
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
    """Leave in the seats those who play the next match. The others keep their place for later."""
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
    """Free the seat of a bot or of someone who quit. An absent host who was dropped stays host."""
    # `sitting_out` tells a host whom a deputy dropped from one who chose to leave.
    if member.id == draft.table.row.host and has_quit(member) and member.sitting_out:
        unseat(draft, member)
        member.away, member.sitting_out = None, False
    else:
        let_go(draft, member, Why.LEFT)
