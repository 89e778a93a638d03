"""Getting in: joining, connecting, changing device, and getting a lost seat back."""

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    announce,
    dismiss,
    drop_claims,
    enrol,
    let_go,
    note_activity,
)
from app.tables.interface import Arrive, Join
from app.tables.reasons import Why
from app.tables.state import credentials
from app.tables.state.text import checked_name
from engine.refusal import Refusal

MAX_SPECTATORS = 50
MAX_TABS = 4
MOVE_LINK_MS = 600_000

_MAX_TOKENS = 10
_SPECTATOR_FORGOTTEN_MS = 120_000


def join(draft: Draft, request: Join) -> str:
    """Returns the token. The password has been checked already, off the event loop."""
    token = request.token or credentials.new_token()
    if _was_granted(draft, token):
        return token
    draft.table.require_open()
    name = checked_name(request.name)
    member = _claimant(draft, name) if request.claim else _newcomer(draft, name, request.watch)
    member.tokens, member.new = (credentials.digest(token),), request.new
    note_activity(draft, member)
    return token


def _was_granted(draft: Draft, token: str) -> bool:
    """True for a request that is made again, because its first answer was lost."""
    digest = credentials.digest(token)
    return any(digest in member.tokens for member in draft.table.members)


def _newcomer(draft: Draft, name: str, watch: bool) -> MemberRow:
    table = draft.table
    if table.row.locked:
        raise Refusal(Why.LOCKED)
    if table.members.named(name):
        raise Refusal(Why.NAME_TAKEN)
    if watch:
        make_room_to_watch(draft)
        return enrol(draft, name)
    if table.row.status != "lobby":
        raise Refusal(Why.STARTED)
    member = enrol(draft, name)
    table.members.seat(member, table.game)
    return member


def make_room_to_watch(draft: Draft) -> None:
    table = draft.table
    spectators = [member for member in table.members.spectators if member.claims is None]
    if len(spectators) < MAX_SPECTATORS:
        return
    guests = (member for member in spectators if member.id != table.row.host)
    longest = min(guests, key=lambda member: table.presence.absent_since(member.id))
    if draft.now < table.presence.absent_since(longest.id) + _SPECTATOR_FORGOTTEN_MS:
        raise Refusal(Why.TOO_CROWDED)
    let_go(draft, longest, Why.LEFT)


def _claimant(draft: Draft, name: str) -> MemberRow:
    table = draft.table
    owner = table.members.named(name)
    if owner is None or owner not in table.members.people or len(owner.tokens) >= _MAX_TOKENS:
        raise Refusal(Why.NOBODY_TO_CLAIM)
    if table.presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    drop_claims(draft, owner)
    member = enrol(draft, owner.name)
    member.claims = owner.id
    return member


def grant_claim(draft: Draft, claimant: MemberRow) -> None:
    """The claimant's token joins the seat's own, which still overrules it: see `_identify`."""
    presence = draft.table.presence
    owner = next((m for m in draft.table.members.people if m.id == claimant.claims), None)
    if owner is None:
        raise Refusal(Why.WRONG_MEMBER)
    if presence.connected(owner.id):
        raise Refusal(Why.SEAT_CONNECTED)
    owner.tokens += claimant.tokens
    owner.away = owner.move_hash = None
    presence.connections |= dict.fromkeys(presence.connections_of(claimant.id), owner.id)
    let_go(draft, claimant, Why.LEFT)
    announce(draft, owner, "seat_claimed")


def connect(draft: Draft, connection: int, token: str | None) -> None:
    presence = draft.table.presence
    member = None if token is None else _identify(draft, token)
    if member:
        drop_claims(draft, member)
        newest_first = presence.connections_of(member.id)[::-1]
        presence.dismiss(newest_first[MAX_TABS - 1 :], Why.REPLACED, draft.now)
        note_activity(draft, member)
    presence.connections[connection] = member.id if member else None


def _identify(draft: Draft, token: str) -> MemberRow:
    draft.table.require_open()
    digest = credentials.digest(token)
    member = draft.table.members.with_token(digest)
    if digest != member.tokens[-1]:
        # The seat was handed to a claimant, yet its earlier token is not lost after all.
        member.tokens = member.tokens[: member.tokens.index(digest) + 1]
        member.move_hash = None
        dismiss(draft, member, Why.SEAT_RECLAIMED)
        announce(draft, member, "seat_reclaimed")
    return member


def disconnect(draft: Draft, connection: int) -> None:
    table = draft.table
    if connection in table.presence.connections:
        if (member := table.presence.connections[connection]) is not None:
            note_activity(draft, table.members[member])
        table.presence.drop(connection, draft.now)


def offer_move(draft: Draft, token: str) -> str:
    """Returns the secret with which the member's other device can `arrive`."""
    member, secret = _identify(draft, token), credentials.new_token()
    member.move_hash, member.move_until = credentials.digest(secret), draft.date + MOVE_LINK_MS
    return secret


def arrive(draft: Draft, request: Arrive) -> str:
    token, digest = request.token or credentials.new_token(), credentials.digest(request.secret)
    if _was_granted(draft, token):
        return token
    member = next((member for member in draft.table.members if member.move_hash == digest), None)
    if member is None or member.away == "removed" or draft.date > member.move_until:
        raise Refusal(Why.BAD_LINK)
    # Only the newest token is replaced, or a false claimant could move and so erase the true one.
    member.tokens, member.move_hash = (*member.tokens[:-1], credentials.digest(token)), None
    dismiss(draft, member, Why.MOVED)
    return token
