"""The entry points of the handlers: a move, a command from a socket, or an HTTP request.

A handler refuses by raising a `Refusal`, at any point, and its draft is then dropped.
"""

import logging
from typing import assert_never

from msgspec import Struct

from app.storage.rows import MemberRow
from app.tables import commands as c
from app.tables import interface as i
from app.tables.arbiter import Entry
from app.tables.handlers import (
    absence,
    access,
    companions,
    daily,
    erase,
    host_commands,
    join,
    lifecycle,
    member_commands,
    roles,
)
from app.tables.handlers.club import side_tables
from app.tables.handlers.draft import Draft
from app.tables.handlers.host_commands import SetPasswordHash
from app.tables.handlers.membership import note_activity, readmit
from app.tables.play.moves import Move, MoveHandler, PlayerMove
from app.tables.play.reactions import after_move
from app.tables.reasons import Why
from app.tables.state.members import bot_plays_for
from app.tables.state.table_state import TableState
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_ACKS_STORED = 16


class Accepted(Struct, frozen=True):
    answer: object = None
    """What a `Request` is answered with."""


class Rejected(Struct, frozen=True):
    refusal: Refusal


Outcome = Accepted | Rejected


def handle_move(draft: Draft, moves: MoveHandler, entry: Entry[Move]) -> Outcome:
    """A refusal is returned, not raised, because the draft may hold the record of a lost race."""
    move = entry.item if isinstance(entry.item, PlayerMove) else None
    try:
        match = draft.playing()
        if move and move.match_id != match.row.id:
            raise Refusal(Why.TOO_LATE)
        if move and draft.saved_table.row.paused:
            raise Refusal(Why.PAUSED)
        moves.make(match, entry, draft.date)
    except Refusal as refusal:
        if move is None:
            return _end_broken_match(draft, refusal)
        to_date = round(draft.date - draft.now)
        lost = moves.lost_race(draft.match, entry, to_date) if draft.match else None
        return Rejected(lost or refusal)
    seated, missed = draft.saved_table.members.seated, match.stand_in
    if move and entry.seat is not None and seated[entry.seat].away:
        absence.take_back(draft, draft.table.members.seated[entry.seat])
    if move and move.member in draft.saved_table.idle_hosts:
        roles.note_attention(draft, draft.table.members[move.member])
    idle = missed is not None and match.misses[missed] >= absence.MISSES_BEFORE_HELD
    if missed is not None and idle and not bot_plays_for(seated[missed]):
        absence.hold_seat(draft, draft.table.members.seated[missed], "idle")
    if match.mood and draft.saved_table.row.chat and (said := after_move(match, match.mood)):
        draft.table.chat.post(seated[said[0]], reaction=said[1])
    lifecycle.end_if_over(draft, match)
    return Accepted()


def _end_broken_match(draft: Draft, refusal: Refusal) -> Outcome:
    """End a match whose rules refused a bot's move or a timer's expiry. A retry would fail too."""
    match = draft.playing()
    facts = {"match": match.row.id, "game": match.game.name, "why": refusal.code}
    log.error("The rules refused a bot's move or an expiry, so the match is ended", extra=facts)
    lifecycle.end(draft, match, "failed")
    return Accepted()


def handle_command(
    draft: Draft, member_id: int, command: c.Act | c.MemberCommand | c.HostCommand | SetPasswordHash
) -> Outcome:
    member = draft.table.members[member_id]
    if isinstance(command, c.Act):
        # Any `act` that could be played went to the arbiter instead.
        raise Refusal(Why.NOT_SEATED if member.seat is None else Why.NOT_PLAYING)
    if member.awaits_host and not isinstance(command, c.Leave):
        # Someone whom the host has not admitted must not chat, least of all under a name that they
        # only claim.
        raise Refusal(Why.NOT_SEATED if isinstance(command, c.MemberCommand) else Why.NOT_HOST)
    side_tables.require_allowed(draft.table, command)
    roles.note_attention(draft, member)
    if draft.table.row.parent is None:
        roles.check(draft)
    if isinstance(command, c.MemberCommand):
        member_commands.handle(command, draft, member)
    elif _may_give(draft.table, member, command):
        host_commands.handle(command, draft, member)
    else:
        raise Refusal(Why.NOT_HOST)
    # The command's id is stored with its effect, so it is not repeated even after a crash.
    member.acked = dict([*member.acked.items(), (command.id, draft.version)][-_ACKS_STORED:])
    note_activity(draft, member)
    return Accepted()


def _may_give(
    table: TableState, member: MemberRow, command: c.HostCommand | SetPasswordHash
) -> bool:
    if member.id != table.host:
        return isinstance(command, c.Hold) and command.member == member.id
    # A deputy who has never played here must not be able to hand themselves someone's cards.
    stranger = table.members.only_strangers_with(member) and member.id != table.row.owner
    return not (stranger and table.row.status == "playing") or isinstance(command, c.End)


def _names_here(table: TableState) -> list[str]:
    return [m.name for m in table.members if table.presence.connected(m.id) and not m.awaits_host]


def _chosen_by_admin(draft: Draft, member_id: int) -> MemberRow:
    """If they had left, they are brought back, since the lock could otherwise keep them out."""
    draft.table.require_open()
    member = draft.table.members.by_id.get(member_id)
    if member is None:
        raise Refusal(Why.UNKNOWN_MEMBER)
    readmit(draft, member)
    if member.bot or member.status != "present":
        raise Refusal(Why.WRONG_MEMBER)
    return member


def handle_request(draft: Draft, request: i.AnyRequest) -> object:
    """Returns the answer, whose type each request declares."""
    daily.require_allowed(draft.saved_table, request)
    match request:
        case i.Join() | i.GiveKey() | i.GiveTable() if draft.saved_table.row.parent:
            raise Refusal(Why.UNKNOWN_TABLE)
        case i.Orders():
            return side_tables.obey(draft, request)
        case i.Join():
            return join.join(draft, request)
        case i.AddCompanion(who, name, visitor):
            companions.add_companion(draft, access.identify(draft, who)[0], name, visitor)
        case i.NewKey():
            return access.new_key(draft, request)
        case i.Arrive():
            return access.arrive(draft, request)
        case i.Adopt():
            access.adopt(draft, request)
        case i.PairTv():
            access.pair_tv(draft, request)
        case i.SignOut(visitor):
            access.sign_out(draft, visitor)
        case i.GiveKey(member):
            return access.give_key(draft, _chosen_by_admin(draft, member), "admin_key", None)
        case i.GiveTable(member):
            roles.make_owner(draft, _chosen_by_admin(draft, member))
        case i.WhoIsHere():
            return _names_here(draft.saved_table)
        case i.Close(reason):
            lifecycle.close(draft, "admin", reason)
        case i.Announce():
            pass  # It changes nothing, so the runtime has sent it already.
        case i.Recount(wins, matches):
            draft.table.row.matches = matches
            for each in draft.table.members.by_id.values():
                each.wins = wins.get(each.id, 0)
        case i.Delete():
            lifecycle.delete(draft)
        case i.Sweep(before):
            return lifecycle.sweep(draft, before)
        case i.Forget(match_id):
            erase.forget_match(draft, match_id)
        case i.Erase():
            erase.erase(draft, request)
        case _:
            assert_never(request)
    return None
