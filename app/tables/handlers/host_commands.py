"""The commands that only the host may give. `handle` picks a handler by the command's type."""

from functools import singledispatch

from msgspec import UNSET, Struct
from msgspec.structs import replace

from app.storage.rows import MemberRow
from app.tables import commands as c
from app.tables.handlers import absence, companions, join, lifecycle, roles
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import (
    admit,
    announce,
    dismiss,
    drop_claims,
    enrol,
    let_go,
    part_with_companions,
    quit_table,
    unseat,
)
from app.tables.handlers.seating import fit_seats, take_seat, vacate
from app.tables.reasons import Why
from app.tables.settings import checked_options, game_named
from app.tables.state.members import is_vacant, may_sit
from app.tables.text import checked_title
from engine.refusal import Refusal

_MEETING_AHEAD_MS = 731 * 86_400_000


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
        table.require_no_tournament()
    if command.game is not UNSET and command.game != row.game:
        game = game_named(command.game)
        companions.unseat_companions(draft, game)
        fit_seats(draft, game.players[-1])
        kept = row.other_options | {row.game: row.options}
        row.game, row.options = game.name, checked_options(game, kept.pop(game.name, {}))
        row.other_options = kept
        table.members.recolour(game)
        for member in table.members.seated:
            if member.bot and (level := game.nearest_level(member.bot)) != member.bot:
                member.bot, member.name = level, table.members.free_bot_name(level)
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
    table.set_timing(timing)
    if command.locked is not UNSET:
        row.locked = command.locked
    if command.chat is not UNSET:
        row.chat = command.chat
    if command.title is not UNSET:
        row.title = checked_title(command.title)
    if command.meeting is not UNSET and command.meeting != row.meeting:
        _plan_meeting(draft, command.meeting)
    if command.rotation is not UNSET:
        row.rotation = command.rotation
    if command.knock is not UNSET:
        row.knock = command.knock


def _plan_meeting(draft: Draft, date: int | None) -> None:
    if date is not None and not draft.date < date <= draft.date + _MEETING_AHEAD_MS:
        raise Refusal(Why.BAD_MEETING)
    draft.table.row.meeting = date
    for member in draft.table.members.by_id.values():
        member.coming = None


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
    level = table.game.nearest_level(command.level)
    bot = enrol(draft, table.members.free_bot_name(level))
    bot.bot = level
    admit(bot)
    take_seat(draft, bot)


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
        host.away = None  # They have not left after all.
    lifecycle.back_to_lobby(draft)
    if isinstance(command, c.Start):
        lifecycle.start(draft)


@handle.register
def pause_or_resume(command: c.Pause | c.Resume, draft: Draft, host: MemberRow) -> None:
    table, paused = draft.table, isinstance(command, c.Pause)
    if table.tournament and table.tournament.status == "playing":
        table.tournament = replace(table.tournament, paused=paused)
    else:
        draft.playing()
        table.row.paused, table.row.paused_by = paused, host.id


@handle.register
def end(command: c.End, draft: Draft, host: MemberRow) -> None:
    lifecycle.end(draft, draft.playing(), "ended")


@handle.register
def remove(command: c.Remove, draft: Draft, host: MemberRow) -> None:
    table, member = draft.table, _remembered(draft, command.member)
    _require(member is not host and (member.status != "removed" or member.awaits_host))
    in_play = member.seat is not None and table.row.status != "lobby"
    if member.bot and in_play:
        raise Refusal(Why.NOT_IN_LOBBY)
    table.row.knock |= command.knock
    if roles.may_displace(table, host, member):
        member.status, member.left_at = "removed", None
    if in_play:
        member.away = "removed"
    if in_play or (member.status == "removed" and member.seat is not None and not member.bot):
        announce(draft, member, "player_removed")
    if member.status != "removed":
        member.queued = None
        if not in_play:
            unseat(draft, member)
    elif in_play:
        drop_claims(draft, member)
        dismiss(draft, member, Why.REMOVED)
        part_with_companions(draft, member)
    else:
        let_go(draft, member, Why.REMOVED)


@handle.register
def close(command: c.CloseTable, draft: Draft, host: MemberRow) -> None:
    require_owner(draft, host)
    lifecycle.close(draft, "host")


@handle.register
def merge(command: c.Merge, draft: Draft, host: MemberRow) -> None:
    """The merged member is a leftover of the same person, so they also leave the table."""
    table = draft.table
    require_owner(draft, host)
    member = _remembered(draft, command.member)
    if command.into is None:
        member.merged_into = None
        return
    into = _remembered(draft, command.into)
    _require(member is not into and member is not host and not (member.bot or into.bot))
    if table.presence.connected(member.id):
        raise Refusal(Why.SEAT_CONNECTED)
    table.members.merge(member, into)
    quit_table(draft, member)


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
    if holder.bot and draft.match:
        # So that the record can say who made the moves so far.
        draft.match.note_seat_change(holder, "player_left", draft.date)
    table.members.replace(holder, spectator)
    vacate(draft, holder)
    announce(draft, spectator, "seat_given")


@handle.register
def hand_over(command: c.HandOver, draft: Draft, host: MemberRow) -> None:
    table, member = draft.table, draft.table.members[command.member]
    admitted = not member.awaits_host and member.plays_on is None
    _require(admitted and not is_vacant(member) and table.presence.connected(member.id))
    if host.id == table.row.owner:
        roles.make_owner(draft, member)
    else:
        # A deputy can pass on only the controls, which last until the owner is back.
        _require(member in table.members.people)
        roles.appoint(draft, member)


@handle.register
def answer_door(command: c.Approve | c.Deny, draft: Draft, host: MemberRow) -> None:
    guest = draft.table.members[command.member]
    _require(guest.awaits_host)
    if isinstance(command, c.Approve):
        join.let_in(draft, guest, host)
    else:
        join.turn_away(draft, guest)


def _remembered(draft: Draft, member_id: int) -> MemberRow:
    """Any member, even one who is no longer at the table."""
    if member_id not in draft.table.members.by_id:
        raise Refusal(Why.UNKNOWN_MEMBER)
    return draft.table.members.by_id[member_id]


def require_owner(draft: Draft, host: MemberRow) -> None:
    if host.id != draft.table.row.owner:
        raise Refusal(Why.NOT_OWNER)


def _require(fits_member: bool) -> None:
    if not fits_member:
        raise Refusal(Why.WRONG_MEMBER)
