"""A table's way from the lobby, through a match, and back."""

from app.storage.rows import DropTable, Ending
from app.tables.members import has_quit
from app.tables.play import Play
from app.tables.reasons import Why
from app.tables.room import Room
from engine.refusal import Refusal

MAX_ACTIONS = 20_000


def check_start(room: Room) -> None:
    players = len(room.members.seated)
    if players < room.game.players[0]:
        raise Refusal(Why.TOO_FEW_PLAYERS, least=room.game.players[0])
    if not room.members.people:
        raise Refusal(Why.ONLY_BOTS)
    room.game.check(room.options, players)


def start(room: Room) -> None:
    check_start(room)
    row, date = room.row, room.clock.date()
    room.play = Play.deal(room.game, room.options, row, room.members.seated, date, room.change)
    row.status, row.match_id, row.started, row.active_at = "playing", room.play.row.id, True, date
    room.paused_changed_at = room.clock.now()


def end_if_over(room: Room, play: Play) -> None:
    if play.wait is None:
        end(room, play, "finished")
    elif play.version >= MAX_ACTIONS:
        end(room, play, "too_long")


def end(room: Room, play: Play, ending: Ending) -> None:
    play.end(ending, room.clock.date(), room.change)
    room.row.status, room.row.paused = "over", False
    room.row.matches += ending == "finished"
    for seat, member in enumerate(room.members.seated):
        member.wins += seat in play.winners
        member.new = member.new and ending != "finished"
    room.change.table = True


def back_to_lobby(room: Room) -> None:
    """Those who went give up their seats, and spectators who asked for one sit down."""
    if room.row.status == "playing":
        raise Refusal(Why.STILL_PLAYING)
    room.play, room.row.status, room.row.match_id = None, "lobby", None
    for member in room.members.seated:
        if has_quit(member):
            room.let_go(member, Why.LEFT)
        else:
            member.away = None
    for member in room.members.spectators:
        if member.wants_seat and room.members.has_free_seat(room.game):
            room.members.seat(member, room.game)


def close(room: Room) -> None:
    """An admin's doing. The table is locked, and the tokens now open past matches only."""
    if room.play and room.play.wait:
        end(room, room.play, "closed")
    room.play, room.row.status, room.row.match_id, room.row.locked = None, "lobby", None, True
    room.dismiss(list(room.presence.lines), Why.TABLE_CLOSED)
    while member := next(iter(room.members), None):
        room.let_go(member, Why.TABLE_CLOSED)


def sweep(room: Room, before: int) -> None:
    """Give up a match, or a lobby that never started one, if its players have forgotten it."""
    keepers = [room.host, *(member.id for member in room.members.people)]
    if any(map(room.presence.connected, keepers)) or room.row.active_at >= before:
        return
    if room.play and room.play.wait:
        end(room, room.play, "abandoned")
    if not room.row.started:
        room.change.writes.append(DropTable(room.row.code))
        room.deleted = True
