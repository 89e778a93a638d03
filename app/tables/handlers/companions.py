"""Companions: people who play on another member's device, in a game that has no secrets."""

from app.storage.rows import MemberRow
from app.tables.handlers.access import new_credential, sign_in
from app.tables.handlers.draft import Draft
from app.tables.handlers.join import enter, member_of
from app.tables.handlers.membership import note_activity
from app.tables.handlers.seating import enqueue, require_room, stand_aside
from app.tables.interface import Visitor
from app.tables.reasons import Why
from app.tables.state.members import may_sit
from app.tables.text import checked_name, likeness
from engine.game import AnyGame
from engine.refusal import Refusal

MAX_AT_ONE_DEVICE = 4
"""One for each edge of a screen."""


def add_companion(
    draft: Draft, member: MemberRow, typed: str, visitor: Visitor | None = None
) -> None:
    """`visitor` is the companion's own person, if the device has a cookie.

    A newcomer queues for a seat like anyone else, and meets the same lock and the same door.
    """
    table, name = draft.table, checked_name(typed)
    if not table.game.shareable:
        raise Refusal(Why.NOT_SHAREABLE)
    if member.plays_on is not None or member.awaits_host:
        raise Refusal(Why.WRONG_MEMBER)
    if 1 + len(table.members.companions(member)) >= MAX_AT_ONE_DEVICE:
        raise Refusal(Why.DEVICE_FULL, most=MAX_AT_ONE_DEVICE)
    companion = member_of(table, visitor) or _former_companion(draft, member, name)
    if companion and companion.at_table:
        _require_able_to_move(draft, companion, member)
    else:
        companion = enter(draft, name, companion, visitor, invited=table.is_hosting(member))
        enqueue(draft, companion)
        require_room(draft, companion)
    companion.plays_on = member.id
    sign_in(draft, new_credential(companion, "person"), None, visitor)
    note_activity(draft, companion)


def _former_companion(draft: Draft, member: MemberRow, name: str) -> MemberRow | None:
    """A program's companion has no person, so they are recognised by their name."""
    known = draft.table.members.by_id.values()
    former = (each for each in known if not each.at_table and each.plays_on == member.id)
    return next((each for each in former if likeness(each.name) == likeness(name)), None)


def _require_able_to_move(draft: Draft, companion: MemberRow, to: MemberRow) -> None:
    """For someone who is already at the table, and now moves to a shared device."""
    table = draft.table
    if companion is to or table.presence.connected(companion.id):
        raise Refusal(Why.NAME_TAKEN)
    leads = companion.id == table.row.owner or table.members.companions(companion)
    if leads or companion.status != "present":
        raise Refusal(Why.WRONG_MEMBER)


def unseat_companions(draft: Draft, game: AnyGame) -> None:
    """For a game that cannot be shared. They get their seats back with one that can."""
    for member in reversed(draft.table.members.seated):
        if not may_sit(member, game):
            stand_aside(draft, member)
