"""Companions: people who play on another member's device, in a game that has no secrets."""

from app.storage.rows import MemberRow
from app.tables.handlers.draft import Draft
from app.tables.handlers.join import make_room_to_watch
from app.tables.handlers.membership import enrol, unseat
from app.tables.handlers.seating import enqueue
from app.tables.reasons import Why
from app.tables.state.members import may_sit
from app.tables.text import checked_name, likeness
from engine.game import AnyGame
from engine.refusal import Refusal

MAX_AT_ONE_DEVICE = 4
"""One for each edge of a screen."""


def add_companion(draft: Draft, member: MemberRow, typed: str) -> None:
    """They queue for a seat like any newcomer, and meet the same lock and the same door."""
    table, name = draft.table, checked_name(typed)
    hosting = table.is_hosting(member)
    if not table.game.shareable:
        raise Refusal(Why.NOT_SHAREABLE)
    if member.plays_on is not None:
        raise Refusal(Why.WRONG_MEMBER)
    if table.row.locked and not hosting:
        raise Refusal(Why.LOCKED)
    if table.members.named(name):
        raise Refusal(Why.NAME_TAKEN)
    if 1 + len(table.members.companions(member)) >= MAX_AT_ONE_DEVICE:
        raise Refusal(Why.DEVICE_FULL, most=MAX_AT_ONE_DEVICE)
    make_room_to_watch(draft)
    companion = _former_companion(draft, member, name) or enrol(draft, name)
    companion.name, companion.plays_on = name, member.id
    companion.gone = companion.wants_seat = companion.sitting_out = False
    companion.away, companion.knocking = None, table.row.knock and not hosting
    enqueue(draft, companion)


def _former_companion(draft: Draft, member: MemberRow, name: str) -> MemberRow | None:
    """Someone who comes back to this device keeps their line in the standings."""
    known = draft.table.members.by_id.values()
    former = (each for each in known if each.gone and each.plays_on == member.id)
    return next((each for each in former if likeness(each.name) == likeness(name)), None)


def unseat_companions(draft: Draft, game: AnyGame) -> None:
    """For a game that cannot be shared. They have their seats back when one can be again."""
    for member in reversed(draft.table.members.seated):
        if not may_sit(member, game):
            unseat(draft, member)
            member.wants_seat, member.queued = True, 0
