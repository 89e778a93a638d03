"""TVs. A TV is not a member: it sees what is public, on behalf of the member who paired it."""

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.reasons import Why
from engine.refusal import Refusal

MAX_TVS = 3
"""The most TVs that one member can pair. Pairing another turns off their oldest."""


def pair(draft: Draft, member: MemberRow, digest: str) -> None:
    """Any admitted member may pair a TV. With a lock or with knocking, only the host may."""
    table = draft.table
    if member.awaits_host:
        raise Refusal(Why.NOT_A_MEMBER)
    if (table.row.locked or table.row.knock) and not table.is_hosting(member):
        raise Refusal(Why.NOT_HOST)
    if digest not in member.tvs:
        member.tvs += (digest,)
        turn_off(draft, member, keep=member.tvs[-MAX_TVS:])


def connect(draft: Draft, connection: int, digest: str) -> bool:
    """False if this is no TV's token. A TV has one socket, so an earlier one is closed."""
    presence = draft.table.presence
    if not any(digest in member.tvs for member in draft.table.members):
        return False
    earlier = (number for number, tv in presence.tvs.items() if tv == digest)
    presence.dismiss(earlier, Why.REPLACED, draft.now)
    presence.connections[connection], presence.tvs[connection] = None, digest
    return True


def turn_off(draft: Draft, member: MemberRow, keep: tuple[str, ...] = ()) -> None:
    presence, ended = draft.table.presence, set(member.tvs) - set(keep)
    sockets = (number for number, tv in presence.tvs.items() if tv in ended)
    presence.dismiss(sockets, Why.BAD_TOKEN, draft.now)
    member.tvs = keep
