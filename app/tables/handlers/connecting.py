"""A socket that comes or goes."""

from app.storage.rows import CredentialRow, MemberRow
from app.tables import interface as i
from app.tables.handlers.access import credential_of, identify
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    announce,
    detach_companions,
    drop_claims,
    note_activity,
    readmit,
    revoke,
)
from app.tables.handlers.roles import note_attention
from app.tables.reasons import Why
from app.tables.state.members import MAX_PLAYERS, MAX_SPECTATORS, is_stranger
from app.tables.state.table_state import TableState
from engine.refusal import Refusal

MAX_TABS = 4


def connect(draft: Draft, connection: int, who: i.Who | None) -> None:
    presence = draft.table.presence
    credential = None if who is None else credential_of(draft.table, who)
    if draft.table.row.daily and not (credential and draft.match):
        # Not even an admin looks in. If the match was deleted, there is no lobby to go back to.
        raise Refusal(Why.UNKNOWN_MATCH if credential else Why.DAILY_ALONE)
    if who is None:
        presence.add(connection, None, None)
    elif credential and credential.kind == "tv":
        connect_tv(draft, connection, credential)
    else:
        if credential and (isinstance(who, str) or who.reclaim):
            _reclaim(draft, credential)
        connect_member(draft, connection, *identify(draft, who))


def connect_tv(draft: Draft, connection: int, credential: CredentialRow) -> None:
    """A TV has one socket, so an earlier one is closed."""
    presence = draft.table.presence
    presence.dismiss(presence.opened_with({credential.digest}), Why.REPLACED, draft.now)
    presence.add(connection, None, credential)


def connect_member(
    draft: Draft, connection: int, member: MemberRow, credential: CredentialRow
) -> None:
    table, presence = draft.table, draft.table.presence
    if is_stranger(member) and not (table.is_hosting(member) or member.awaits_host):
        _require_room(table, member)
    drop_claims(draft, member)
    # A companion who connects now plays by themselves. If they connected on the shared device, they
    # become a companion again when they disconnect.
    stored, shared = table.credentials.get(credential.digest), member.plays_on
    same_device = stored is not None and stored.device and stored.device == credential.device
    member.returns_to = (member.returns_to if shared is None else shared) if same_device else None
    member.plays_on = member.merged_into = None
    if member.away == "removed" or (member.away == "left" and table.row.status == "over"):
        # They are back before their seat was given away, so it is kept for them.
        member.away = "held"
    newest_first = presence.connections_of(member.id)[::-1]
    presence.dismiss(newest_first[MAX_TABS - 1 :], Why.REPLACED, draft.now)
    presence.add(connection, member.id, credential)
    note_activity(draft, member)
    note_attention(draft, member)


def _require_room(table: TableState, member: MemberRow) -> None:
    """Absent members take up no room, so more may have joined than can be connected at once."""
    watches = member.queued is None
    others = (m for m in table.members.spectators if m is not member and not m.awaits_host)
    alike = sum(table.presence.connected(m.id) for m in others if (m.queued is None) == watches)
    if alike >= (MAX_SPECTATORS if watches else MAX_PLAYERS):
        raise Refusal(Why.TOO_CROWDED)


def _reclaim(draft: Draft, credential: CredentialRow) -> None:
    """An earlier holder takes their member back, and every later holder loses it."""
    member = draft.table.members.by_id[credential.member]
    if credential.holder == member.holder:
        return
    later = [each for each in draft.table.credentials_of(member) if each.holder > credential.holder]
    revoke(draft, later, Why.SEAT_RECLAIMED)
    member.holder = credential.holder
    detach_companions(draft, member)
    readmit(draft, member)
    announce(draft, member, "seat_reclaimed")


def disconnect(draft: Draft, connection: int) -> None:
    table = draft.table
    if connection in table.presence.connections:
        member = table.presence.connections[connection]
        table.presence.drop(connection, draft.now)
        if member is not None:
            note_activity(draft, table.members[member])
            _return_to_shared_device(table, table.members[member])


def _return_to_shared_device(table: TableState, member: MemberRow) -> None:
    if member.returns_to is None or table.presence.connections_of(member.id):
        return
    device, member.returns_to = table.members.by_id.get(member.returns_to), None
    leads = member.id == table.row.owner or table.members.companions(member)
    fits = member.seat is None or table.game.shareable
    if device and device.status == "present" and device.plays_on is None and fits and not leads:
        member.plays_on = device.id
