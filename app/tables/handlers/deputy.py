"""Who has the host's controls, so that a table is never stuck behind someone who is not there."""

import math

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.play.live_match import LiveMatch
from app.tables.state.members import device_of, has_quit
from app.tables.state.table_state import TableState

HOST_REPLACED_AFTER_MS = 120_000
STRANGER_MAY_END_AFTER_MS = 900_000


def note_attention(draft: Draft, member: MemberRow) -> None:
    """They have just done something, so they can have the controls, or have them back."""
    draft.table.presence.active_at[member.id] = draft.now
    draft.table.idle_hosts -= {member.id}


def turn_needs_host(table: TableState, match: LiveMatch | None) -> bool:
    """Whether a turn has no limit, and is played at the host's device or by the host's leave."""
    wait = match.wait if match else None
    if wait is None or wait.mover is None or table.limit_ms(wait) is not None:
        return False
    mover = table.members.seated[wait.mover]
    return mover.untimed or device_of(mover) == table.host


def check(draft: Draft) -> list[float]:
    """Pass the controls on, or back, if that is due. Returns when to look again."""
    table, now = draft.table, draft.now
    if now >= _idle_at(draft):
        table.idle_hosts |= {table.host}
    owner = table.members.by_id.get(table.row.host)
    absent_at = table.presence.absent_since(table.row.host) + HOST_REPLACED_AFTER_MS
    for_good = owner is None or owner.gone
    if owner and not for_good and owner.away != "left" and now < absent_at:
        able = [owner, *_deputies(table, now)]
    else:
        able = _deputies(table, now)
    host = next((member for member in able if member.id not in table.idle_hosts), None)
    if host and for_good:
        table.row.host = host.id
    if host and host.id != table.host:
        appoint(draft, host)
    return [absent_at, _idle_at(draft), table.paused_changed_at + STRANGER_MAY_END_AFTER_MS]


def appoint(draft: Draft, member: MemberRow) -> None:
    draft.table.host = member.id
    draft.table.chat.post(member, news="new_host")
    note_attention(draft, member)


def _idle_at(draft: Draft) -> float:
    """When whoever has the controls will have kept the table waiting for too long."""
    table, match = draft.table, draft.match
    host = table.members.by_id.get(table.host)
    asked = any(member.awaits_host for member in table.members)
    if table.row.status != "playing" or table.row.paused or asked or (host and host.away):
        table.needs_host_since = min(table.needs_host_since, draft.now)
    elif match and turn_needs_host(table, match):
        table.needs_host_since = draft.now - (draft.date - match.moved_at)
    else:
        table.needs_host_since = math.inf
    active_at = table.presence.active_at.get(table.host, table.presence.loaded_at)
    return max(table.needs_host_since, active_at) + HOST_REPLACED_AFTER_MS


def _deputies(table: TableState, now: float) -> list[MemberRow]:
    """Those here who could stand in: the present deputy, then players, then other regulars.

    A stranger could be waiting for an empty table, so they come only when nobody else can.
    """
    players = [member for member in table.members.people if not has_quit(member)]
    watchers = [m for m in table.members.spectators if not m.awaits_host]
    regulars = [member for member in watchers if member.colour]
    deserted = table.row.status != "playing" or not players
    long_asleep = table.paused and now >= table.paused_changed_at + STRANGER_MAY_END_AFTER_MS
    able = [*players, *regulars, *(watchers if deserted or long_asleep else ())]
    here = (m for m in able if m.plays_on is None and table.presence.connected(m.id))
    return sorted(here, key=lambda member: member.id != table.host)
