"""A table's credentials: whom each one opens, and how they are given out and taken away."""

from msgspec.structs import replace

from app.storage.rows import CredentialKind, CredentialRow, MemberRow
from app.tables import credentials
from app.tables import interface as i
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    revoke,
)
from app.tables.reasons import Why
from app.tables.state.table_state import TableState
from engine.refusal import Refusal

_DROPPED: dict[CredentialKind, slice] = {
    "key": slice(0, -1),
    "admin_key": slice(0, -1),
    "tv": slice(0, -3),
    "token": slice(1, -20),
    "person": slice(1, -20),
}
"""Which of a holder's credentials are dropped when there are too many. They are listed oldest
first. The very first token and person are always kept."""


def grant(draft: Draft, credential: CredentialRow) -> None:
    """Store a credential. If a person already had one for this table, this replaces it."""
    stored = draft.table.credentials
    last = max((each.n for each in stored.values()), default=0)
    earlier = stored.get(credential.digest)
    if earlier and (earlier.member, earlier.holder) != (credential.member, credential.holder):
        revoke(draft, [earlier], Why.SEAT_CLAIMED)
    stored.pop(credential.digest, None)
    stored[credential.digest] = replace(credential, n=last + 1)
    alike = [each for each in _of_same_holder(draft, credential) if each.kind == credential.kind]
    revoke(draft, alike[_DROPPED[credential.kind]], Why.BAD_TOKEN)


def sign_in(
    draft: Draft, like: CredentialRow, token: str | None, visitor: i.Visitor | None
) -> None:
    """Let this token and this visitor open the same member as the credential `like`."""
    device = visitor.device if visitor else like.device
    if token:
        grant(draft, replace(like, kind="token", digest=credentials.digest(token), device=device))
    if visitor:
        grant(draft, replace(like, kind="person", digest=visitor.person, device=device))


def credential_of(table: TableState, who: i.Who) -> CredentialRow | None:
    """For a visitor, its `device` is the one that they are using now."""
    found = table.credentials.get(i.digest_of(who))
    if found is None or found.kind in ("key", "admin_key"):
        return None
    return replace(found, device=who.device) if isinstance(who, i.Visitor) else found


def identify(draft: Draft, who: i.Who) -> tuple[MemberRow, CredentialRow]:
    """The member whom the caller may act as now. Otherwise the refusal says why there is none."""
    draft.table.require_open()
    credential = credential_of(draft.table, who)
    if credential is None or credential.kind == "tv":
        raise Refusal(Why.BAD_TOKEN)
    member = draft.table.members.by_id[credential.member]
    if credential.holder != member.holder:
        raise Refusal(Why.SEAT_CLAIMED)
    if member.status != "present" and not member.awaits_host:
        raise Refusal(Why.REMOVED if member.status == "removed" else Why.LEFT)
    return member, credential


def new_key(draft: Draft, request: i.NewKey) -> str:
    member, own = _admitted(draft, request.who)
    if request.sign_out:
        others = [each for each in _of_same_holder(draft, own) if each.digest != own.digest]
        revoke(draft, [each for each in others if each.kind != "admin_key"], Why.SIGNED_OUT)
    return give_key(draft, member, "key", own.device)


def give_key(draft: Draft, member: MemberRow, kind: CredentialKind, device: str | None) -> str:
    """Returns the secret with which any device can `arrive`, until the next key replaces it."""
    secret = credentials.new_token()
    grant(draft, new_credential(member, kind, credentials.digest(secret), device))
    return secret


def arrive(draft: Draft, request: i.Arrive) -> str:
    token = request.token or credentials.new_token()
    if credential_of(draft.table, token) is None:
        key = _presented(draft, request.secret, "key", "admin_key")
        if key.kind == "admin_key":
            key = _start_afresh(draft, key)
        sign_in(draft, key, token, request.visitor)
    return token


def _start_afresh(draft: Draft, key: CredentialRow) -> CredentialRow:
    """An admin's key is for someone who lost everything, so whatever they lost stops working."""
    member = draft.table.members.by_id[key.member]
    revoke(draft, draft.table.credentials_of(member), Why.SIGNED_OUT)
    grant(draft, ordinary := new_credential(member, "key", key.digest))
    return ordinary


def adopt(draft: Draft, request: i.Adopt) -> None:
    """The companions on the token's device become people on that device too."""
    token = _presented(draft, request.token, "token")
    sign_in(draft, token, None, request.visitor)
    member = draft.table.members.by_id[token.member]
    for companion in draft.table.members.companions(member):
        visitor = request.companions.get(companion.id)
        if visitor and token.holder == member.holder:
            grant(draft, new_credential(companion, "person", visitor.person, visitor.device))


def pair_tv(draft: Draft, request: i.PairTv) -> None:
    """Any member has passed the password. Only the host can bring a TV past the lock or door."""
    table = draft.table
    member, own = _admitted(draft, request.who)
    if (table.row.locked or table.row.knock) and not table.is_hosting(member):
        raise Refusal(Why.NOT_HOST)
    grant(draft, new_credential(member, "tv", request.digest, own.device))


def sign_out(draft: Draft, visitor: i.Visitor) -> None:
    """Close a person's sockets on one device, and end the secrets that it was given for them."""
    table, own = draft.table, credential_of(draft.table, visitor)
    if own:
        issued = (each for each in _of_same_holder(draft, own) if each.device == visitor.device)
        revoke(draft, [each for each in issued if each.kind != "person"], Why.SIGNED_OUT)
    sockets = table.presence.opened_with({visitor.person})
    there = [n for n in sockets if table.presence.credentials[n].device == visitor.device]
    table.presence.dismiss(there, Why.SIGNED_OUT, draft.now)


def new_credential(
    member: MemberRow, kind: CredentialKind, digest: str = "", device: str | None = None
) -> CredentialRow:
    """A credential for the member's present holder. It is not stored until it is granted."""
    return CredentialRow(member.table_code, digest, kind, member.id, member.holder, device)


def _admitted(draft: Draft, who: i.Who) -> tuple[MemberRow, CredentialRow]:
    member, credential = identify(draft, who)
    if member.awaits_host:
        raise Refusal(Why.NOT_A_MEMBER)
    return member, credential


def _presented(draft: Draft, secret: str, *kinds: CredentialKind) -> CredentialRow:
    found = draft.table.credentials.get(credentials.digest(secret))
    if found is None or found.kind not in kinds:
        raise Refusal(Why.BAD_LINK)
    if draft.table.members.by_id[found.member].status == "removed":
        raise Refusal(Why.BAD_LINK)
    return found


def _of_same_holder(draft: Draft, credential: CredentialRow) -> list[CredentialRow]:
    member = draft.table.members.by_id[credential.member]
    return [each for each in draft.table.credentials_of(member) if each.holder == credential.holder]
