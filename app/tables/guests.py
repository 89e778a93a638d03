"""The commands that anyone at a table may give."""

from app.storage.rows import MemberRow
from app.tables import absence, door
from app.tables import commands as c
from app.tables.reasons import Why
from app.tables.room import Room
from app.tables.text import checked_chat_line
from engine.refusal import Refusal


def obey(room: Room, member: MemberRow, command: c.GuestCommand) -> None:
    if member.claims is not None and not isinstance(command, c.Leave):
        # Until the host has answered, a claimant must not speak under the name that they claim.
        raise Refusal(Why.NOT_SEATED)
    match command:
        case c.PickColour(colour=colour):
            _pick_colour(room, _seated(member), colour)
        case c.Sit():
            _sit(room, member)
        case c.Stand():
            stand(room, member)
        case c.Leave():
            _leave(room, member)
        case c.TakeBack():
            absence.take_back(room, _seated(member))
        case c.Ready():
            wait = room.playing().wait
            if not (wait and wait.skippable):
                raise Refusal(Why.NOTHING_TO_SKIP)
            room.ready.add(_seated(member).id)
        case c.Say() | c.React() if not room.row.chat:
            raise Refusal(Why.CHAT_OFF)
        case c.Say(text=text):
            room.post(member, text=checked_chat_line(text))
        case c.React(reaction=reaction):
            room.post(member, reaction=reaction)


def _seated(member: MemberRow) -> MemberRow:
    if member.seat is None:
        raise Refusal(Why.NOT_SEATED)
    return member


def _pick_colour(room: Room, member: MemberRow, colour: str) -> None:
    room.require_lobby()
    if colour not in room.game.colours:
        raise Refusal(Why.UNKNOWN_COLOUR)
    holder = next((other for other in room.members.seated if other.colour == colour), None)
    if holder and holder is not member:
        if not holder.bot:
            raise Refusal(Why.COLOUR_TAKEN)
        holder.colour = member.colour
    member.colour = colour


def _sit(room: Room, member: MemberRow) -> None:
    if member.seat is not None:
        return
    if room.row.status == "lobby":
        room.members.seat(member, room.game)
    else:
        member.wants_seat = True


def stand(room: Room, member: MemberRow) -> None:
    member.wants_seat = False
    if member.seat is not None:
        room.require_lobby()
        door.make_room_to_watch(room)
        room.unseat(member)


def _leave(room: Room, member: MemberRow) -> None:
    if member.seat is None or room.row.status == "lobby":
        room.let_go(member, Why.LEFT)
    elif member.away != "left":
        member.away = "left"
        room.announce(member, "player_left")
