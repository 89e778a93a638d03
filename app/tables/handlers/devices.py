"""A member's devices: connecting, moving to another, and the key that signs any of them in.

A seat that the host has handed to a claimant has several holders, in `MemberRow.tokens`. Each has
keys and devices of their own, and an earlier holder who comes back signs out all the later ones.
"""

from app.storage.rows import MemberRow
from app.tables import credentials
from app.tables.handlers import tvs
from app.tables.handlers.deputy import note_attention
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import announce, dismiss, drop_claims, note_activity
from app.tables.interface import Arrive, NewKey, PairTv
from app.tables.reasons import Why
from engine.refusal import Refusal

MAX_TABS = 4
MOVE_LINK_MS = 600_000

_MAX_DEVICES = 20


def connect(draft: Draft, connection: int, token: str | None) -> None:
    if token is not None and tvs.connect(draft, connection, credentials.digest(token)):
        return
    presence = draft.table.presence
    member = None if token is None else _identify(draft, token)
    if member:
        drop_claims(draft, member)
        newest_first = presence.connections_of(member.id)[::-1]
        presence.dismiss(newest_first[MAX_TABS - 1 :], Why.REPLACED, draft.now)
        note_activity(draft, member)
        note_attention(draft, member)
    presence.connections[connection] = member.id if member else None


def disconnect(draft: Draft, connection: int) -> None:
    table = draft.table
    if connection in table.presence.connections:
        if (member := table.presence.connections[connection]) is not None:
            note_activity(draft, table.members[member])
        table.presence.drop(connection, draft.now)


def offer_move(draft: Draft, token: str) -> str:
    """Returns the secret with which the member's other device can `arrive`, once."""
    member, secret = _identify(draft, token), credentials.new_token()
    member.move_hash, member.move_until = credentials.digest(secret), draft.date + MOVE_LINK_MS
    return secret


def new_key(draft: Draft, request: NewKey) -> str:
    """Returns the secret with which any device can `arrive`, until it is replaced."""
    member, secret = _identify(draft, request.token), credentials.new_token()
    if member.awaits_host:
        raise Refusal(Why.NOT_A_MEMBER)
    holder = len(member.tokens) - 1
    member.key_hashes = _before(member.key_hashes, holder) | {credentials.digest(secret): holder}
    if request.sign_out:
        _keep_one_device(member, request.token)
        # All connect again, and only the tabs that have this token get in.
        dismiss(draft, member, Why.KEY_REPLACED)
    return secret


def arrive(draft: Draft, request: Arrive) -> str:
    members, digest = draft.table.members, credentials.digest(request.secret)
    token = request.token or credentials.new_token()
    if members.knows(token):
        return token
    member = next((m for m in members if digest == m.move_hash or digest in m.key_hashes), None)
    if member is None or member.away == "removed":
        raise Refusal(Why.BAD_LINK)
    if digest in member.key_hashes:
        devices = member.devices | {credentials.digest(token): member.key_hashes[digest]}
        member.devices = dict(list(devices.items())[-_MAX_DEVICES:])
    elif draft.date > member.move_until:
        raise Refusal(Why.BAD_LINK)
    else:
        _keep_one_device(member, token)
        dismiss(draft, member, Why.MOVED)
    return token


def pair_tv(draft: Draft, request: PairTv) -> None:
    tvs.pair(draft, _identify(draft, request.token), request.digest)


def _identify(draft: Draft, token: str) -> MemberRow:
    draft.table.require_open()
    member, holder = draft.table.members.with_token(credentials.digest(token))
    if holder < len(member.tokens) - 1:
        # The seat was handed to a claimant, yet its earlier holder is not lost after all.
        member.tokens, member.move_hash = member.tokens[: holder + 1], None
        member.devices = _before(member.devices, holder + 1)
        member.key_hashes = _before(member.key_hashes, holder + 1)
        dismiss(draft, member, Why.SEAT_RECLAIMED)
        announce(draft, member, "seat_reclaimed")
    return member


def _keep_one_device(member: MemberRow, token: str) -> None:
    """Only the newest holder's are signed out, or a false claimant could erase the true one."""
    member.tokens, member.move_hash = (*member.tokens[:-1], credentials.digest(token)), None
    member.devices = _before(member.devices, len(member.tokens) - 1)


def _before(hashes: dict[str, int], holder: int) -> dict[str, int]:
    """Those of the seat's earlier holders."""
    return {digest: whose for digest, whose in hashes.items() if whose < holder}
