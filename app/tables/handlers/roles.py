"""Who owns a table, and who has the host's controls while the owner is away or idle.

A deputy keeps play going, but never gains ownership by being one.
"""

import math

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import note_activity
from app.tables.play.live_match import LiveMatch
from app.tables.state.members import device_of, has_quit, is_stranger
from app.tables.state.table_state import TableState

HOST_REPLACED_AFTER_MS = 120_000
STRANGER_MAY_END_AFTER_MS = 900_000
OWNER_REPLACED_AFTER_MS = 30 * 86_400_000


def note_attention(draft: Draft, member: MemberRow) -> None:
    """They have just done something, so they can have the controls, or have them back."""
    draft.table.presence.active_at[member.id] = draft.now
    draft.table.idle_hosts -= {member.id}


def turn_needs_host(table: TableState, match: LiveMatch | None) -> bool:
    """Whether this turn has no limit, and its player is untimed or on the host's device."""
    wait = match.wait if match else None
    if wait is None or wait.mover is None or table.limit_ms(wait) is not None:
        return False
    mover = table.members.seated[wait.mover]
    return mover.untimed or device_of(mover) == table.host


def check(draft: Draft) -> list[float]:
    """Pass on ownership and the controls, if either is due. Returns when to check again."""
    table = draft.table
    while heir := _heir(draft):
        table.row.owner = heir.id
    if draft.now >= _idle_at(draft):
        table.idle_hosts |= {table.host}
    able = _able_to_host(table, draft.now)
    attentive = [member for member in able if member.id not in table.idle_hosts]
    if any(member.id == table.host for member in able):
        table.row.host_missing_since, candidates = None, attentive
    else:
        candidates = [] if draft.now < _awaited_until(draft, able) else attentive or able
    if candidates and candidates[0].id != table.host:
        appoint(draft, candidates[0])
    stranger_at = table.paused_changed_at + STRANGER_MAY_END_AFTER_MS
    return [_missing_host_deadline(draft), _idle_at(draft), stranger_at]


def may_displace(table: TableState, host: MemberRow, member: MemberRow) -> bool:
    """Whether this host may expel a member, or give them to a claimant.

    Nobody displaces the owner. Nor does a deputy displace someone who has played here over twice as
    often, so a stranger cannot clear the way to inherit the table.
    """
    trusted = host.id == table.row.owner or host.matches * 2 >= member.matches
    return trusted and member.id != table.row.owner


def appoint(draft: Draft, member: MemberRow) -> None:
    """Give this member the host's controls."""
    row = draft.table.row
    row.deputy, row.host_missing_since = None if member.id == row.owner else member.id, None
    draft.table.chat.post(member, news="new_host")
    note_attention(draft, member)


def make_owner(draft: Draft, member: MemberRow) -> None:
    # An owner needs a device of their own, since a companion is never given the controls.
    draft.table.row.owner, member.plays_on = member.id, None
    note_activity(draft, member)
    appoint(draft, member)


def _heir(draft: Draft) -> MemberRow | None:
    """The member with most matches, if the owner has left or has stayed away for too long."""
    table = draft.table

    def still_comes(member: MemberRow) -> bool:
        recent = draft.date - member.seen_at < OWNER_REPLACED_AFTER_MS
        return recent or table.presence.connected(member.id)

    owner = table.members.by_id.get(table.row.owner)
    stays = owner is not None and owner.status == "present"
    if owner and stays and still_comes(owner):
        return None
    people = (m for m in table.members if m.status == "present" and not (m.bot or has_quit(m)))
    heirs = [member for member in people if member.plays_on is None and not member.program]
    if stays:
        heirs = [member for member in heirs if member.matches and still_comes(member)]
    return max(heirs, key=lambda m: (m.matches, m.seat is not None, -m.id), default=None)


def _awaited_until(draft: Draft, able: list[MemberRow]) -> float:
    """Until when a host who is not connected keeps the controls."""
    table, row = draft.table, draft.table.row
    host = table.members.by_id.get(table.host)
    may_return = host and host.status == "present" and not has_quit(host)
    passed_over = table.host in table.idle_hosts or table.presence.connected(table.host)
    if not may_return or passed_over or any(member.id == row.owner for member in able):
        return draft.now
    if able and row.host_missing_since is None:
        # This is stored, so that a restart does not begin the wait again.
        absent_ms = draft.now - table.presence.absent_since(table.host)
        row.host_missing_since = draft.date - math.ceil(absent_ms)
    return _missing_host_deadline(draft)


def _missing_host_deadline(draft: Draft) -> float:
    since = draft.table.row.host_missing_since
    return math.inf if since is None else draft.now + since + HOST_REPLACED_AFTER_MS - draft.date


def _idle_at(draft: Draft) -> float:
    """When whoever has the controls will have kept the table waiting for too long."""
    table, match = draft.table, draft.match
    host = table.members.by_id.get(table.host)
    # A host who is playing is paying attention, even if they leave a knock unanswered.
    watching = host is not None and host.seat is None
    asked = watching and any(member.awaits_host for member in table.members)
    if table.tournament and table.tournament.status == "playing" and not table.tournament.paused:
        # The host is probably playing at a side table.
        table.needs_host_since = math.inf
    elif table.row.status != "playing" or table.row.paused or asked or (host and host.away):
        table.needs_host_since = min(table.needs_host_since, draft.now)
    elif match and turn_needs_host(table, match):
        table.needs_host_since = draft.now - (draft.date - match.moved_at)
    else:
        table.needs_host_since = math.inf
    active_at = table.presence.active_at.get(table.host, table.presence.loaded_at)
    return max(table.needs_host_since, active_at) + HOST_REPLACED_AFTER_MS


def _able_to_host(table: TableState, now: float) -> list[MemberRow]:
    """The connected members who could have the controls, with the first choice first.

    A stranger could be waiting for an unguarded match. During a match, they count only once its
    players have all left, or it has been paused for a long time.
    """
    deserted = table.row.status != "playing" or all(map(has_quit, table.members.people))
    long_paused = table.paused and now >= table.paused_changed_at + STRANGER_MAY_END_AFTER_MS
    people = (m for m in table.members if m.status == "present" and m.plays_on is None)
    # A program would never use the controls, unless someone has chosen to hand them to it.
    willing = (member for member in people if not member.program or table.is_hosting(member))
    here = [member for member in willing if table.presence.connected(member.id)]
    if not (deserted or long_paused):
        strangers = table.members.only_strangers_with
        here = [m for m in here if m.id == table.row.owner or not strangers(m)]

    def order(member: MemberRow) -> tuple[bool, ...]:
        """False sorts first."""
        is_owner, is_host = member.id == table.row.owner, member.id == table.host
        return has_quit(member), not is_owner, is_stranger(member), not is_host, member.seat is None

    return sorted(here, key=order)
