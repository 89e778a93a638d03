"""What many handlers share: adding a member, letting one go, and telling the table of it."""

from app.storage.rows import MemberRow, NewsCode
from app.tables.handlers import tvs
from app.tables.handlers.draft import Draft
from app.tables.reasons import Why
from app.tables.state.members import has_quit

MAX_MEMBERS = 200
"""Those who have gone included. Past it, the oldest of them is forgotten."""

_ACTIVITY_GRAIN_MS = 600_000


def enrol(draft: Draft, name: str) -> MemberRow:
    """A new member, with no seat yet."""
    row, known = draft.table.row, draft.table.members.by_id
    if len(known) >= MAX_MEMBERS:
        del known[next(member.id for member in known.values() if member.gone)]
    member = known[row.next_member] = MemberRow(row.code, row.next_member, name)
    row.next_member += 1
    draft.table.presence.last_seen[member.id] = draft.now
    return member


def let_go(draft: Draft, member: MemberRow, reason: Why) -> None:
    """The member is no longer at the table. During a match, their seat must be taken first."""
    drop_claims(draft, member)
    unseat(draft, member)
    dismiss(draft, member, reason)
    draft.table.presence.last_seen.pop(member.id, None)
    draft.table.presence.active_at.pop(member.id, None)
    member.gone = True
    part_with_companions(draft, member)
    if member.bot or member.awaits_host:
        del draft.table.members.by_id[member.id]


def quit_table(draft: Draft, member: MemberRow) -> None:
    """Someone with a seat keeps it, with a bot in it, until the table is back in its lobby."""
    if member.seat is None or draft.table.row.status == "lobby":
        let_go(draft, member, Why.LEFT)
    elif not has_quit(member):
        member.away, member.sitting_out = "left", False
        announce(draft, member, "player_left")
        part_with_companions(draft, member)


def part_with_companions(draft: Draft, member: MemberRow) -> None:
    """When a member goes, their device goes with them."""
    for companion in draft.table.members.companions(member):
        quit_table(draft, companion)


def unseat(draft: Draft, member: MemberRow) -> None:
    draft.table.members.unseat(member)
    if draft.table.row.first == member.id:
        draft.table.row.first = None


def drop_claims(draft: Draft, owner: MemberRow) -> None:
    for claimant in [member for member in draft.table.members if member.claims == owner.id]:
        let_go(draft, claimant, Why.CLAIM_DENIED)


def dismiss(draft: Draft, member: MemberRow, reason: Why) -> None:
    """Close all of a member's sockets. Their TVs go off too, unless they only change device."""
    presence = draft.table.presence
    presence.dismiss(presence.connections_of(member.id), reason, draft.now)
    if reason is not Why.MOVED:
        tvs.turn_off(draft, member)


def announce(draft: Draft, member: MemberRow, news: NewsCode) -> None:
    """Tell everyone what became of a seat, and keep it with the match."""
    draft.table.chat.post(member, news=news)
    if draft.match and draft.match.wait and member.seat is not None:
        draft.match.note_seat_change(member, news, draft.date)


def note_activity(draft: Draft, member: MemberRow) -> None:
    """Players and the host keep a table from being swept. Coarse, so that it seldom writes."""
    table = draft.table
    stale = draft.date > table.row.active_at + _ACTIVITY_GRAIN_MS
    if stale and (member.seat is not None or member.id == table.host):
        table.row.active_at = draft.date
