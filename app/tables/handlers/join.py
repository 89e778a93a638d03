"""Getting in: joining, waiting at the door, and getting a lost seat back."""

import math

from app.storage.rows import MemberRow
from app.tables import credentials
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import announce, drop_claims, enrol, let_go, note_activity
from app.tables.handlers.seating import enqueue
from app.tables.interface import Join
from app.tables.reasons import Why
from app.tables.text import checked_name
from engine.refusal import Refusal

MAX_SPECTATORS = 50
TURNED_AWAY_MS = 600_000

_MAX_TOKENS = 10
_MAX_CLAIMS = 3
_SPECTATOR_FORGOTTEN_MS = 120_000


def join(draft: Draft, request: Join) -> str:
    """Returns the token. The password has been checked already, off the event loop."""
    table, token = draft.table, request.token or credentials.new_token()
    if table.members.knows(token):
        return token
    table.require_open()
    name = checked_name(request.name)
    member = _claimant(draft, name) if request.claim else _newcomer(draft, name, request)
    member.tokens, member.new = (credentials.digest(token),), request.new
    if member.knocking and request.origin:
        wait_ms = table.turned_away.get(request.origin, -math.inf) - draft.now
        if wait_ms > 0:
            raise Refusal(Why.TURNED_AWAY, minutes=math.ceil(wait_ms / 60_000))
        known = {key: each for key, each in table.origins.items() if key in table.members.by_id}
        table.origins = known | {member.id: request.origin}
    note_activity(draft, member)
    return token


def _newcomer(draft: Draft, name: str, request: Join) -> MemberRow:
    table, wants_seat_now = draft.table, not (request.watch or request.queue)
    if table.row.locked:
        raise Refusal(Why.LOCKED)
    if table.members.named(name):
        raise Refusal(Why.NAME_TAKEN)
    if wants_seat_now and table.row.status != "lobby":
        raise Refusal(Why.STARTED)
    if wants_seat_now and not table.members.has_free_seat(table.game):
        raise Refusal(Why.FULL)
    if table.row.knock or not wants_seat_now:
        make_room_to_watch(draft)
    member = enrol(draft, name)
    member.knocking = table.row.knock
    if wants_seat_now and not member.knocking:
        table.members.seat_all([member], table.game)
    elif wants_seat_now or request.queue:
        enqueue(draft, member)
    return member


def make_room_to_watch(draft: Draft) -> None:
    """At the ceiling, whoever has been gone longest makes way, unless they have played here."""
    table = draft.table
    spectators = [member for member in table.members.spectators if member.claims is None]
    if len(spectators) < MAX_SPECTATORS:
        return
    since = draft.now - _SPECTATOR_FORGOTTEN_MS
    gone = (m for m in spectators if table.presence.absent_since(m.id) <= since)
    guests = (member for member in gone if member.id != table.row.host and not member.colour)
    longest = min(guests, key=lambda member: table.presence.absent_since(member.id), default=None)
    if longest is None:
        raise Refusal(Why.TOO_CROWDED)
    let_go(draft, longest, Why.LEFT)


def _claimant(draft: Draft, name: str) -> MemberRow:
    table = draft.table
    owner = table.members.meant_by(name)
    if owner is None or not _can_be_claimed(owner) or len(owner.tokens) >= _MAX_TOKENS:
        raise Refusal(Why.NOBODY_TO_CLAIM)
    if table.presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    claimants = [member for member in table.members if member.claims is not None]
    if len(rivals := [each for each in claimants if each.claims == owner.id]) >= _MAX_CLAIMS:
        let_go(draft, min(rivals, key=lambda m: table.presence.connected(m.id)), Why.CLAIM_DENIED)
    elif len(claimants) >= MAX_SPECTATORS:
        raise Refusal(Why.TOO_CROWDED)
    member = enrol(draft, owner.name)
    member.claims, member.knocking = owner.id, table.row.locked or table.row.knock
    return member


def _can_be_claimed(member: MemberRow) -> bool:
    """Anyone who has had a seat has a colour."""
    return bool(member.colour) and not member.bot and member.away != "removed"


def let_in(draft: Draft, guest: MemberRow) -> None:
    """A claimant's token joins the seat's own, which can still take it back: see `devices`."""
    guest.knocking = False
    if guest.claims is None:
        return
    presence, owner = draft.table.presence, draft.table.members[guest.claims]
    if presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    owner.tokens += guest.tokens
    owner.away = owner.move_hash = owner.plays_on = None
    presence.dismiss(presence.connections_of(owner.id), Why.MOVED, draft.now)
    presence.connections |= dict.fromkeys(presence.connections_of(guest.id), owner.id)
    drop_claims(draft, owner)
    announce(draft, owner, "seat_claimed")


def turn_away(draft: Draft, guest: MemberRow) -> None:
    """Their address cannot ask again for a while, so that the host is not pestered."""
    table = draft.table
    if origin := table.origins.get(guest.id):
        recent = {each: until for each, until in table.turned_away.items() if until > draft.now}
        table.turned_away = recent | {origin: draft.now + TURNED_AWAY_MS}
    let_go(draft, guest, Why.NOT_LET_IN if guest.claims is None else Why.CLAIM_DENIED)
