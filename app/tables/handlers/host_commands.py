"""The commands that only the host may give. `handle` picks a handler by the command's type."""

from functools import singledispatch

import msgspec
from msgspec import UNSET, Struct

from app.storage.rows import MemberRow
from app.tables import commands as c
from app.tables.handlers import absence, companions, deputy, join, lifecycle
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    announce,
    dismiss,
    drop_claims,
    enrol,
    let_go,
    part_with_companions,
    unseat,
)
from app.tables.handlers.seating import vacate
from app.tables.reasons import Why
from app.tables.settings import checked_options, game_named
from app.tables.state.members import is_vacant, may_sit
from app.tables.text import checked_title
from engine.refusal import Refusal


class SetPasswordHash(Struct, frozen=True):
    """A `set_password` command whose password is already hashed. Handlers cannot wait for that."""

    id: str
    hashed: str | None


@singledispatch
def handle(command: c.HostCommand | SetPasswordHash, draft: Draft, host: MemberRow) -> None:
    raise NotImplementedError(type(command))


@handle.register
def configure(command: c.Configure, draft: Draft, host: MemberRow) -> None:
    table, row, timing = draft.table, draft.table.row, draft.table.timing
    if (command.game, command.options, command.first) != (UNSET, UNSET, UNSET):
        table.require_lobby()
    if command.game is not UNSET and command.game != row.game:
        game = game_named(command.game)
        companions.unseat_companions(draft, game)
        if len(table.members.seated) > game.players[-1]:
            raise Refusal(Why.TOO_MANY_PLAYERS, most=game.players[-1])
        kept = row.other_options | {row.game: row.options}
        row.game, row.options = game.name, checked_options(game, kept.pop(game.name, {}))
        row.other_options = kept
        table.members.recolour(game)
        for member in table.members.seated:
            member.bot = member.bot and game.nearest_level(member.bot)
    if command.options is not UNSET:
        row.options = checked_options(table.game, row.options | command.options)
    if command.first is not UNSET:
        if command.first is not None and table.members[command.first].seat is None:
            raise Refusal(Why.WRONG_MEMBER)
        row.first = command.first
    if command.pace is not UNSET:
        timing = timing.paced(command.pace)
    if command.timing is not UNSET:
        timing = timing.changed(command.timing)
    row.timing = msgspec.to_builtins(timing)
    if command.locked is not UNSET:
        row.locked = command.locked
    if command.chat is not UNSET:
        row.chat = command.chat
    if command.title is not UNSET:
        row.title = checked_title(command.title)
    if command.rotation is not UNSET:
        row.rotation = command.rotation
    if command.knock is not UNSET:
        row.knock = command.knock
        for member in table.members:
            member.knocking &= row.knock or row.locked


@handle.register
def set_password(command: SetPasswordHash, draft: Draft, host: MemberRow) -> None:
    draft.table.row.password_hash = command.hashed


@handle.register
def set_password_unhashed(command: c.SetPassword, draft: Draft, host: MemberRow) -> None:
    """The password was not hashed, because its sender became host only during this step."""
    raise Refusal(Why.NOT_HOST)


@handle.register
def add_bot(command: c.AddBot, draft: Draft, host: MemberRow) -> None:
    table = draft.table
    table.require_lobby()
    bot = enrol(draft, table.members.free_bot_name())
    bot.bot = table.game.nearest_level(command.level)
    table.members.seat_all([bot], table.game)


@handle.register
def arrange(command: c.Arrange, draft: Draft, host: MemberRow) -> None:
    members = draft.table.members
    draft.table.require_lobby()
    if sorted(command.order) != sorted(member.id for member in members.seated):
        raise Refusal(Why.BAD_ORDER)
    members.reseat([members[member] for member in command.order])


@handle.register
def start_or_rematch(command: c.Start | c.Rematch, draft: Draft, host: MemberRow) -> None:
    if host.away == "left":
        host.away, host.sitting_out = None, False  # They have not left after all.
    lifecycle.back_to_lobby(draft)
    if isinstance(command, c.Start):
        lifecycle.start(draft)


@handle.register
def pause_or_resume(command: c.Pause | c.Resume, draft: Draft, host: MemberRow) -> None:
    draft.playing()
    draft.table.row.paused, draft.table.row.paused_by = isinstance(command, c.Pause), host.id


@handle.register
def end(command: c.End, draft: Draft, host: MemberRow) -> None:
    lifecycle.end(draft, draft.playing(), "ended")


@handle.register
def remove(command: c.Remove, draft: Draft, host: MemberRow) -> None:
    table, member = draft.table, draft.table.members[command.member]
    _require(member.id != table.host and member.away != "removed")
    drop_claims(draft, member)
    table.row.knock |= command.knock
    if member.id == table.row.host:
        _drop_absent_host(draft, member)
    elif member.seat is None or table.row.status == "lobby":
        member.away = "removed"
        let_go(draft, member, Why.REMOVED)
    elif member.bot:
        raise Refusal(Why.NOT_IN_LOBBY)
    else:
        member.away = "removed"
        dismiss(draft, member, Why.REMOVED)
        announce(draft, member, "player_removed")
        part_with_companions(draft, member)


def _drop_absent_host(draft: Draft, owner: MemberRow) -> None:
    """A deputy can free the absent owner's seat, but the owner still owns the table."""
    owner.wants_seat = False
    if draft.table.row.status == "lobby":
        unseat(draft, owner)
    elif owner.seat is not None and owner.away != "left":
        owner.away, owner.sitting_out = "left", True
        announce(draft, owner, "player_left")


@handle.register
def close(command: c.CloseTable, draft: Draft, host: MemberRow) -> None:
    if host.id != draft.table.row.host:
        raise Refusal(Why.NOT_OWNER)
    lifecycle.close(draft)


@handle.register
def hold(command: c.Hold, draft: Draft, host: MemberRow) -> None:
    member = draft.table.members[command.member]
    _require(member in draft.table.members.people)
    draft.playing()
    if member.away is None:
        absence.hold_seat(draft, member, "held")


@handle.register
def set_untimed(command: c.SetUntimed, draft: Draft, host: MemberRow) -> None:
    member = draft.table.members[command.member]
    _require(member.bot is None)
    member.untimed = command.untimed


@handle.register
def give_seat(command: c.GiveSeat, draft: Draft, host: MemberRow) -> None:
    table, spectator = draft.table, draft.table.members[command.member]
    _require(spectator.seat is None and not spectator.awaits_host)
    if table.row.status == "over":
        raise Refusal(Why.NOT_IN_LOBBY)
    holder = next((member for member in table.members.seated if member.seat == command.seat), None)
    if holder is None or not is_vacant(holder):
        raise Refusal(Why.WRONG_MEMBER)
    if not may_sit(spectator, table.game):
        raise Refusal(Why.NOT_SHAREABLE)
    table.members.replace(holder, spectator)
    vacate(draft, holder)
    announce(draft, spectator, "seat_given")


@handle.register
def hand_over(command: c.HandOver, draft: Draft, host: MemberRow) -> None:
    table, member = draft.table, draft.table.members[command.member]
    admitted = not member.awaits_host and member.plays_on is None
    _require(admitted and not is_vacant(member) and table.presence.connected(member.id))
    if host.id == table.row.host:
        table.row.host = member.id
    else:
        # A deputy can pass on only the controls, which last until the owner is back.
        _require(member in table.members.people)
    deputy.appoint(draft, member)


@handle.register
def answer_door(command: c.Approve | c.Deny, draft: Draft, host: MemberRow) -> None:
    guest = draft.table.members[command.member]
    _require(guest.awaits_host)
    if isinstance(command, c.Approve):
        join.let_in(draft, guest)
    else:
        join.turn_away(draft, guest)


def _require(fits_member: bool) -> None:
    if not fits_member:
        raise Refusal(Why.WRONG_MEMBER)
