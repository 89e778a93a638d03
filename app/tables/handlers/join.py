"""Getting in: joining, waiting at the door, and claiming a member whose device was lost.

An approved claim gives the member a new holder. The credentials of earlier holders then open
nothing, but each of them can still take the member back: see `connecting.py`.
"""

import math

from msgspec.structs import replace

from app.storage.rows import MemberRow
from app.tables import credentials
from app.tables.handlers.access import credential_of, new_credential, sign_in
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    admit,
    announce,
    detach_companions,
    dismiss,
    drop_claims,
    enrol,
    let_go,
    note_activity,
    require_free_name,
    revoke,
)
from app.tables.handlers.roles import may_displace
from app.tables.handlers.seating import enqueue, require_room, take_seat
from app.tables.interface import Join, Visitor, Who
from app.tables.reasons import Why
from app.tables.state.members import MAX_SPECTATORS
from app.tables.state.table_state import TableState
from app.tables.text import checked_name
from engine.refusal import Refusal

TURNED_AWAY_MS = 600_000

_MAX_CLAIMS = 3
"""How many people can claim one member at the same time."""
_LATEST_HOLDERS = 20
"""This many earlier holders can take a member back, and so can its very first holder."""


def join(draft: Draft, request: Join) -> str:
    """Returns the token. The password has been checked already, off the event loop."""
    table, token = draft.table, request.token or credentials.new_token()
    if credential_of(table, token):
        return token
    table.require_open()
    name, member = checked_name(request.name), member_of(table, request.who)
    visitor = request.who if isinstance(request.who, Visitor) else None
    if member is None or not member.at_table:
        claimed = _claimed(draft, name) if request.claim else None
        if claimed and claimed is not member:
            member = _claimant(draft, claimed, member, visitor)
        else:
            member = _newcomer(draft, name, member, visitor, request)
        member.new = request.new
    elif member.status == "removed" and not member.awaits_host:
        raise Refusal(Why.REMOVED)
    # The new token belongs to the caller's device, so signing that device out ends it too.
    shown = credential_of(table, request.who) if request.who else None
    device = shown.device if shown else None
    sign_in(draft, new_credential(member, "token", device=device), token, visitor)
    note_activity(draft, member)
    return token


def member_of(table: TableState, who: Who | None) -> MemberRow | None:
    """The member that the caller is or was at this table."""
    credential = None if who is None else credential_of(table, who)
    if credential is None or credential.kind == "tv":
        return None
    member = table.members.by_id[credential.member]
    return member if credential.holder == member.holder else None


def enter(
    draft: Draft,
    name: str,
    member: MemberRow | None,
    visitor: Visitor | None,
    *,
    invited: bool,
    program: bool = False,
) -> MemberRow:
    """Bring someone to the table or to its door. `member` is who they were here before, if anyone.

    Someone who is `invited` passes the lock and the door.
    """
    table = draft.table
    if table.row.locked and not invited:
        raise Refusal(Why.LOCKED)
    require_free_name(draft, name, member)
    namesake = None if member or program else table.members.former_player(name)
    if namesake and visitor:
        # The page then offers to claim that member, which keeps their history in one piece.
        raise Refusal(Why.NAME_TAKEN)
    knocks = not invited and _must_knock(table, member, visitor)
    if knocks:
        _require_not_turned_away(draft, visitor)
    if member is None:
        member = enrol(draft, name)
        member.program = program
    member.name, member.plays_on = name, None
    if namesake:
        # A caller with no cookie is known only by name, so it carries on that line of standings.
        table.members.merge(namesake, member)
    if knocks:
        member.knocking = True
    else:
        admit(member)
    return member


def _newcomer(
    draft: Draft, name: str, former: MemberRow | None, visitor: Visitor | None, request: Join
) -> MemberRow:
    table, wants_seat_now = draft.table, not (request.watch or request.queue)
    is_owner = former is not None and former.id == table.row.owner
    member = enter(draft, name, former, visitor, invited=is_owner, program=request.program)
    if wants_seat_now and table.row.status != "lobby":
        raise Refusal(Why.STARTED)
    if wants_seat_now and not member.knocking:
        take_seat(draft, member)
    else:
        if wants_seat_now or request.queue:
            enqueue(draft, member)
        require_room(draft, member)
    return member


def _must_knock(table: TableState, member: MemberRow | None, visitor: Visitor | None) -> bool:
    """Whoever was removed must always knock, and so must anyone else on their device."""
    issued = (c for c in table.credentials.values() if visitor and c.device == visitor.device)
    known = [member, *(table.members.by_id[credential.member] for credential in issued)]
    return table.row.knock or any(each and each.status == "removed" for each in known)


def _require_not_turned_away(draft: Draft, visitor: Visitor | None) -> None:
    marks = (visitor.person, visitor.device) if visitor else ()
    until = max((draft.table.turned_away.get(mark, 0) for mark in marks), default=0)
    if until > draft.date:
        raise Refusal(Why.TURNED_AWAY, minutes=math.ceil((until - draft.date) / 60_000))


def _claimed(draft: Draft, name: str) -> MemberRow:
    claimed = draft.table.members.meant_by(name)
    if claimed is None or claimed.bot or claimed.program:
        raise Refusal(Why.NOBODY_TO_CLAIM)
    _require_absent(draft, claimed)
    return claimed


def _claimant(
    draft: Draft, claimed: MemberRow, former: MemberRow | None, visitor: Visitor | None
) -> MemberRow:
    table = draft.table
    _require_not_turned_away(draft, visitor)
    knocks = _must_knock(table, former, visitor) or table.row.locked
    claimants = [member for member in table.members if member.claims is not None]
    if len(rivals := [each for each in claimants if each.claims == claimed.id]) >= _MAX_CLAIMS:
        let_go(draft, min(rivals, key=lambda m: table.presence.connected(m.id)), Why.CLAIM_DENIED)
    elif len(claimants) >= MAX_SPECTATORS:
        let_go(draft, min(claimants, key=lambda m: table.presence.connected(m.id)), Why.TOO_CROWDED)
    member = former or enrol(draft, claimed.name, sparing=claimed)
    member.claims, member.knocking, member.plays_on = claimed.id, knocks, None
    return member


def _require_absent(draft: Draft, claimed: MemberRow) -> None:
    if draft.table.presence.connected(claimed.id):
        raise Refusal(Why.SEAT_CONNECTED)


def let_in(draft: Draft, guest: MemberRow, host: MemberRow) -> None:
    table = draft.table
    if guest.claims is None:
        admit(guest)
        return
    claimed = table.members.by_id[guest.claims]
    if not may_displace(table, host, claimed):
        raise Refusal(Why.NOT_OWNER)
    _require_absent(draft, claimed)
    require_free_name(draft, claimed.name, claimed)
    dismiss(draft, claimed, Why.SEAT_CLAIMED)
    detach_companions(draft, claimed)
    _move_credentials(draft, guest, claimed)
    admit(claimed)
    claimed.away = claimed.plays_on = None
    if claimed.seat is None:
        enqueue(draft, claimed)
    drop_claims(draft, claimed)
    note_activity(draft, claimed)
    announce(draft, claimed, "seat_claimed")


def _move_credentials(draft: Draft, guest: MemberRow, claimed: MemberRow) -> None:
    """Make the claimant the member's new holder. Their open sockets become that member's."""
    table = draft.table
    claimed.holder += 1
    earlier = table.credentials_of(claimed)
    too_old = range(1, claimed.holder - _LATEST_HOLDERS)
    revoke(draft, [each for each in earlier if each.holder in too_old], Why.BAD_TOKEN)
    for each in table.credentials_of(guest):
        if each.holder == guest.holder:
            table.credentials[each.digest] = replace(each, member=claimed.id, holder=claimed.holder)
    table.presence.connections |= dict.fromkeys(table.presence.connections_of(guest.id), claimed.id)


def turn_away(draft: Draft, guest: MemberRow) -> None:
    """That person and their device cannot ask again for a while, so the host is not pestered."""
    table = draft.table
    people = [each for each in table.credentials_of(guest) if each.kind == "person"]
    marks = [mark for each in people for mark in (each.digest, each.device) if mark]
    recent = {mark: until for mark, until in table.turned_away.items() if until > draft.date}
    table.turned_away = recent | dict.fromkeys(marks, draft.date + TURNED_AWAY_MS)
    let_go(draft, guest, Why.NOT_LET_IN if guest.claims is None else Why.CLAIM_DENIED)
