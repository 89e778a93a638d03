"""The commands that any member may give. `handle` picks a handler by the command's type."""

from functools import singledispatch

from app.storage.rows import MemberRow
from app.tables import commands as c
from app.tables.handlers import absence, companions
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import quit_table, require_free_name, turn_off_tvs, unseat
from app.tables.handlers.seating import enqueue, require_room
from app.tables.reasons import Why
from app.tables.state.members import device_of
from app.tables.text import checked_chat_line, checked_name
from engine.refusal import Refusal


@singledispatch
def handle(command: c.MemberCommand, draft: Draft, member: MemberRow) -> None:
    raise NotImplementedError(type(command))


@handle.register
def pick_colour(command: c.PickColour, draft: Draft, member: MemberRow) -> None:
    table, colour = draft.table, command.colour
    _require_seat(member)
    table.require_lobby()
    if colour not in table.game.colours:
        raise Refusal(Why.UNKNOWN_COLOUR)
    holder = next((other for other in table.members.seated if other.colour == colour), None)
    if holder and holder is not member:
        if not holder.bot:
            raise Refusal(Why.COLOUR_TAKEN)
        holder.colour = member.colour
    member.colour = colour


@handle.register
def sit(command: c.Sit, draft: Draft, member: MemberRow) -> None:
    """Join the queue. In the lobby, the queue is seated in this same step if there is room."""
    member.sitting_out = False
    if member.seat is None:
        enqueue(draft, member)
        require_room(draft, member)


@handle.register
def sit_out(command: c.SitOut, draft: Draft, member: MemberRow) -> None:
    if member.queued is None:
        _require_seat(member)
    member.sitting_out = True


@handle.register
def rename(command: c.Rename, draft: Draft, member: MemberRow) -> None:
    name = checked_name(command.name)
    require_free_name(draft, name, member)
    member.name = name
    if draft.match:
        draft.match.rename(member)


@handle.register
def here(command: c.Here, draft: Draft, member: MemberRow) -> None:
    """Nothing to do: every command already marks its sender as active."""


@handle.register
def tv_off(command: c.TvOff, draft: Draft, member: MemberRow) -> None:
    table = draft.table
    for each in table.members if member.id == table.host else [member]:
        turn_off_tvs(draft, each)


@handle.register
def stand(command: c.Stand, draft: Draft, member: MemberRow) -> None:
    member.queued, member.sitting_out = None, False
    if member.seat is not None:
        draft.table.require_lobby()
        require_room(draft, member)
        unseat(draft, member)


@handle.register
def leave(command: c.Leave, draft: Draft, member: MemberRow) -> None:
    quit_table(draft, member)


@handle.register
def add_companion(command: c.AddCompanion, draft: Draft, member: MemberRow) -> None:
    companions.add_companion(draft, member, command.name)


@handle.register
def take_back(command: c.TakeBack, draft: Draft, member: MemberRow) -> None:
    _require_seat(member)
    absence.take_back(draft, member)


@handle.register
def ready(command: c.Ready, draft: Draft, member: MemberRow) -> None:
    wait = draft.match.wait if draft.match else None
    if command.timer is not None and not (wait and wait.id == command.timer):
        # The window ended while this command was on its way. It must not skip the next window,
        # which the player has not seen.
        return
    match = draft.playing()
    if not (match.wait and match.wait.skippable):
        raise Refusal(Why.NOTHING_TO_SKIP)
    if not (players := _players_at_device(draft, member)):
        raise Refusal(Why.NOT_SEATED)
    if match.wait.discreet:
        match.going_on |= players
    else:
        match.ready |= players


@handle.register
def stretch(command: c.Stretch, draft: Draft, member: MemberRow) -> None:
    match = draft.playing()
    wait = match.wait
    if wait is None or command.timer not in (None, *match.wait_ids):
        raise Refusal(Why.TOO_LATE)
    if match.stretched_by is not None:
        raise Refusal(Why.ALREADY_STRETCHED)
    if wait.fleeting or draft.table.paused or draft.table.limit_ms(wait) is None:
        raise Refusal(Why.NOTHING_TO_STRETCH)
    match.stretched_by = member.id
    # Someone who asks for more time is no longer ready.
    match.ready -= _players_at_device(draft, member)
    match.going_on -= _players_at_device(draft, member)


def _players_at_device(draft: Draft, member: MemberRow) -> set[int]:
    """The seated members who use this member's device. They become ready together."""
    return {each.id for each in draft.table.members.seated if device_of(each) == device_of(member)}


@handle.register
def chat(command: c.Say | c.React, draft: Draft, member: MemberRow) -> None:
    if not draft.table.row.chat:
        raise Refusal(Why.CHAT_OFF)
    if isinstance(command, c.Say):
        draft.table.chat.post(member, text=checked_chat_line(command.text))
    else:
        draft.table.chat.post(member, reaction=command.reaction)


def _require_seat(member: MemberRow) -> None:
    if member.seat is None:
        raise Refusal(Why.NOT_SEATED)
