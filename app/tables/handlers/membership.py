"""What many handlers share: adding a member, letting one go, and telling the table of it."""

from collections.abc import Iterable

from app.storage.rows import CredentialRow, MemberRow, NewsCode
from app.tables.handlers.draft import Draft
from app.tables.reasons import Why
from engine.refusal import Refusal

MAX_MEMBERS = 500
"""How many members a table remembers, including those who have gone."""

_AROUND_MS = 120_000
_ACTIVITY_GRAIN_MS = 600_000


def enrol(draft: Draft, name: str, *, sparing: MemberRow | None = None) -> MemberRow:
    """A new member, who has not been admitted yet. Someone may be forgotten to make room."""
    table, row, known = draft.table, draft.table.row, draft.table.members.by_id
    if len(known) >= MAX_MEMBERS:
        _forget_someone(draft, sparing)
    member = MemberRow(row.code, row.next_member, name, joined_at=draft.date, seen_at=draft.date)
    known[member.id], row.next_member = member, member.id + 1
    table.presence.last_seen[member.id] = draft.now
    return member


def _forget_someone(draft: Draft, spared: MemberRow | None) -> None:
    """Those never admitted go first, then those who never played, the longest absent first."""
    table = draft.table
    unseated = (m for m in table.members.by_id.values() if m.seat is None and m is not spared)
    absent = (m for m in unseated if not (table.is_hosting(m) or table.presence.connected(m.id)))
    member = min(
        absent, key=lambda m: (m.status != "visitor", m.matches > 0, m.seen_at), default=None
    )
    if member is None:
        raise Refusal(Why.TOO_CROWDED)
    member.status = "visitor"
    let_go(draft, member, Why.LEFT)


def admit(member: MemberRow) -> None:
    member.status, member.left_at, member.knocking, member.claims = "present", None, False, None
    # A merge assumed that this member was no longer used, so coming back undoes it.
    member.merged_into = None


def readmit(draft: Draft, member: MemberRow) -> None:
    """Bring back a member who left. Nobody can prevent that, not even by taking their name."""
    if member.status == "left":
        member.name = draft.table.members.free_name(member)
        admit(member)


def require_free_name(draft: Draft, name: str, member: MemberRow | None) -> None:
    if draft.table.members.named(name) not in (None, member):
        raise Refusal(Why.NAME_TAKEN)


def let_go(draft: Draft, member: MemberRow, reason: Why) -> None:
    """Take a member away from the table, or from its door. Their seat must not be in play."""
    table = draft.table
    drop_claims(draft, member)
    unseat(draft, member)
    dismiss(draft, member, reason)
    table.presence.last_seen.pop(member.id, None)
    table.presence.active_at.pop(member.id, None)
    if member.status == "present":
        member.status, member.left_at = "left", draft.date
    member.knocking = member.sitting_out = False
    member.away = member.claims = member.queued = member.returns_to = None
    part_with_companions(draft, member)
    if member.bot or member.status == "visitor":
        # Neither has a history, so nothing of them is kept.
        revoke(draft, table.credentials_of(member), reason)
        del table.members.by_id[member.id]


def quit_table(draft: Draft, member: MemberRow) -> None:
    """Someone with a seat keeps it, with a bot in it, until the table is back in its lobby."""
    if member.seat is None or draft.table.row.status == "lobby":
        let_go(draft, member, Why.LEFT)
    elif member.status == "present" and member.away != "left":
        member.away = "left"
        announce(draft, member, "player_left")
        part_with_companions(draft, member)


def part_with_companions(draft: Draft, member: MemberRow) -> None:
    """When a member goes, those who play on their device go with them."""
    for companion in draft.table.members.companions(member):
        quit_table(draft, companion)


def detach_companions(draft: Draft, member: MemberRow) -> None:
    """A claim moves one member only, so their companions stay behind as ordinary members."""
    for each in draft.table.members:
        if member.id in (each.plays_on, each.returns_to):
            each.plays_on = each.returns_to = None


def unseat(draft: Draft, member: MemberRow) -> None:
    draft.table.members.unseat(member)
    if draft.table.row.first == member.id:
        draft.table.row.first = None


def drop_claims(draft: Draft, claimed: MemberRow) -> None:
    for claimant in [member for member in draft.table.members if member.claims == claimed.id]:
        let_go(draft, claimant, Why.CLAIM_DENIED)


def dismiss(draft: Draft, member: MemberRow, reason: Why) -> None:
    """Close all of a member's sockets, and turn off their TVs."""
    presence = draft.table.presence
    presence.dismiss(presence.connections_of(member.id), reason, draft.now)
    turn_off_tvs(draft, member)


def turn_off_tvs(draft: Draft, member: MemberRow) -> None:
    tvs = [each for each in draft.table.credentials_of(member) if each.kind == "tv"]
    revoke(draft, tvs, Why.BAD_TOKEN)


def revoke(draft: Draft, ended: Iterable[CredentialRow], reason: Why) -> None:
    """Delete these credentials, and close the sockets that were opened with them."""
    table, digests = draft.table, {credential.digest for credential in ended}
    for digest in digests:
        del table.credentials[digest]
    table.presence.dismiss(table.presence.opened_with(digests), reason, draft.now)


def announce(draft: Draft, member: MemberRow, news: NewsCode) -> None:
    """Tell everyone what became of a seat, and store that with the match."""
    draft.table.chat.post(member, news=news)
    if draft.match and draft.match.wait and member.seat is not None:
        draft.match.note_seat_change(member, news, draft.date)


def is_around(draft: Draft, member: MemberRow) -> bool:
    """Whether they are connected, or were a moment ago. Only such people take up room."""
    presence = draft.table.presence
    if presence.connected(member.id) or presence.has_seen(member.id):
        return draft.now - presence.absent_since(member.id) < _AROUND_MS
    return draft.date - member.seen_at < _AROUND_MS


def note_activity(draft: Draft, member: MemberRow) -> None:
    """Store when a member was last here, but only roughly, so that this seldom needs a write.

    Players and the host also keep the table from expiring.
    """
    table, stale = draft.table, draft.date - _ACTIVITY_GRAIN_MS
    if member.seen_at < stale:
        member.seen_at = draft.date
    if table.row.active_at < stale and (member.seat is not None or member.id == table.host):
        table.row.active_at = draft.date
