"""The ways into the handlers: a move, a command from a socket, or a request over HTTP.

A handler refuses by raising a `Refusal`, at any point, and its draft is then dropped.
"""

import logging
from dataclasses import dataclass

from app.tables import commands as c
from app.tables import interface as i
from app.tables.arbiter import Entry
from app.tables.handlers import absence, erase, host_commands, join, lifecycle, member_commands
from app.tables.handlers.draft import Draft
from app.tables.handlers.host_commands import SetPasswordHash
from app.tables.handlers.membership import note_activity
from app.tables.play.moves import Move, MoveHandler, PlayerMove
from app.tables.reasons import Why
from app.tables.state.members import bot_plays_for
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_ACKS_STORED = 16


@dataclass(frozen=True, slots=True)
class Accepted:
    answer: str = ""
    """For a request over HTTP: a token or a secret."""


@dataclass(frozen=True, slots=True)
class Rejected:
    refusal: Refusal


Outcome = Accepted | Rejected


def handle_move(draft: Draft, moves: MoveHandler, entry: Entry[Move]) -> Outcome:
    """A lost race is returned, not raised, because the draft must be kept for its record."""
    move = entry.item
    try:
        match = draft.playing()
        if isinstance(move, PlayerMove) and move.match_id != match.row.id:
            raise Refusal(Why.TOO_LATE)
        if isinstance(move, PlayerMove) and draft.saved_table.row.paused:
            raise Refusal(Why.PAUSED)
        moves.make(match, entry, draft.date)
    except Refusal as refusal:
        if not isinstance(move, PlayerMove):
            return _end_broken_match(draft, refusal)
        to_date = round(draft.date - draft.now)
        lost = moves.lost_race(draft.match, entry, to_date) if draft.match else None
        return Rejected(lost or refusal)
    seated, missed = draft.saved_table.members.seated, match.stand_in
    if isinstance(move, PlayerMove) and entry.seat is not None and seated[entry.seat].away:
        absence.take_back(draft, draft.table.members.seated[entry.seat])
    idle = missed is not None and match.misses[missed] >= absence.MISSES_BEFORE_HELD
    if missed is not None and idle and not bot_plays_for(seated[missed]):
        absence.hold_seat(draft, draft.table.members.seated[missed], "idle")
    lifecycle.end_if_over(draft, match)
    return Accepted()


def _end_broken_match(draft: Draft, refusal: Refusal) -> Outcome:
    """The rules refuse an action that they offered, or an expiry. Trying again would not help."""
    match = draft.playing()
    facts = {"match": match.row.id, "game": match.game.name, "why": refusal.code}
    log.error("The rules refused a bot's move or an expiry, so the match is ended", extra=facts)
    lifecycle.end(draft, match, "closed")
    return Accepted()


def handle_command(
    draft: Draft, member_id: int, command: c.Act | c.GuestCommand | c.HostCommand | SetPasswordHash
) -> Outcome:
    member = draft.table.members[member_id]
    if isinstance(command, c.Act):
        # Any `act` that could be played went to the arbiter instead.
        raise Refusal(Why.NOT_SEATED if member.seat is None else Why.NOT_PLAYING)
    if isinstance(command, c.GuestCommand):
        if member.claims is not None and not isinstance(command, c.Leave):
            # Until the host has answered, a claimant must not speak under the name that they claim.
            raise Refusal(Why.NOT_SEATED)
        member_commands.handle(command, draft, member)
    elif member.id == draft.table.host or command == c.Hold(command.id, member.id):
        host_commands.handle(command, draft, member)
    else:
        raise Refusal(Why.NOT_HOST)
    # Stored with the effect, so that the command has no second one even across a crash.
    member.acked = dict([*member.acked.items(), (command.id, draft.version)][-_ACKS_STORED:])
    note_activity(draft, member)
    return Accepted()


def handle_request(draft: Draft, request: i.Request) -> Outcome:
    match request:
        case i.Join():
            return Accepted(join.join(draft, request))
        case i.ChangeDevice(token):
            return Accepted(join.offer_move(draft, token))
        case i.Arrive():
            return Accepted(join.arrive(draft, request))
        case i.Close():
            lifecycle.close(draft)
        case i.Sweep(before):
            lifecycle.sweep(draft, before)
        case i.Forget(match_id):
            erase.forget_match(draft, match_id)
        case i.Erase(spellings):
            erase.erase_name(draft, spellings)
    return Accepted()
