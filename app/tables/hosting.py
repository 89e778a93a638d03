"""The host's commands."""

import msgspec
from msgspec import UNSET

from app.storage.rows import MemberRow
from app.tables import absence, door, guests, keys, matches
from app.tables import commands as c
from app.tables.members import is_vacant
from app.tables.reasons import Why
from app.tables.room import Room, game_named
from engine.game import AnyGame, Level
from engine.refusal import Refusal


async def obey(room: Room, member: MemberRow, command: c.HostCommand) -> None:
    own_seat = isinstance(command, c.Hold) and command.member == member.id
    if member.id != room.host and not own_seat:
        raise Refusal(Why.NOT_HOST)
    match command:
        case c.Configure():
            _configure(room, command)
        case c.SetPassword(password=password):
            room.row.password_hash = await keys.hash_password(password)
        case c.AddBot(level=level):
            add_bot(room, level)
        case c.Arrange(order=order):
            _arrange(room, order)
        case c.Start() | c.Rematch():
            member.away = None  # Whoever asks for another match has not left after all.
            matches.back_to_lobby(room)
            if isinstance(command, c.Start):
                matches.start(room)
        case c.Pause() | c.Resume():
            room.playing()
            room.row.paused = isinstance(command, c.Pause)
        case c.End():
            matches.end(room, room.playing(), "ended")
        case _:
            _deal_with(room, room.members[command.member], command)


def _deal_with(room: Room, member: MemberRow, command: c.MemberCommand) -> None:
    claiming = member.claims is not None
    match command:
        case c.Remove():
            _remove(room, member)
        case c.Hold() if member in room.members.people:
            room.playing()
            if member.away is None:
                absence.hold_seat(room, member, "held")
        case c.GiveSeat(seat=seat) if member.seat is None and not claiming:
            _give_seat(room, member, seat)
        case c.HandOver() if not is_vacant(member) and not claiming:
            _hand_over(room, member)
        case c.Approve() if claiming:
            door.approve(room, member)
        case c.Deny() if claiming:
            room.let_go(member, Why.CLAIM_DENIED)
        case _:
            raise Refusal(Why.WRONG_MEMBER)


def checked_options(game: AnyGame, given: dict[str, object]) -> dict[str, object]:
    """All of a game's options, with defaults filled in. Refused if no table could play them."""
    try:
        options = msgspec.convert(given, game.options)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(Why.BAD_OPTIONS, detail=str(error)) from None
    game.check(options, game.players[0])
    filled: dict[str, object] = msgspec.json.decode(msgspec.json.encode(options))
    return filled


def _configure(room: Room, wanted: c.Configure) -> None:
    row, game, timing = room.row, room.game, room.timing
    if (wanted.game, wanted.options, wanted.first) != (UNSET, UNSET, UNSET):
        room.require_lobby()
    if wanted.game is not UNSET and wanted.game != row.game:
        game = game_named(wanted.game)
        if len(room.members.seated) > game.players[-1]:
            raise Refusal(Why.TOO_MANY_PLAYERS, most=game.players[-1])
        row.game, row.options = game.name, checked_options(game, {})
        room.members.recolour(game)
    if wanted.options is not UNSET:
        row.options = checked_options(game, row.options | wanted.options)
    if wanted.first is not UNSET:
        if wanted.first is not None and room.members[wanted.first].seat is None:
            raise Refusal(Why.WRONG_MEMBER)
        row.first = wanted.first
    if wanted.pace is not UNSET:
        timing = timing.paced(wanted.pace)
    if wanted.timing is not UNSET:
        timing = timing.changed(wanted.timing)
    row.timing = msgspec.to_builtins(timing)
    if wanted.locked is not UNSET:
        row.locked = wanted.locked
    if wanted.chat is not UNSET:
        row.chat = wanted.chat
    room.read_settings()


def add_bot(room: Room, level: Level) -> None:
    room.require_lobby()
    bot = room.enrol(room.members.free_bot_name())
    bot.bot = level
    room.members.seat(bot, room.game)


def _arrange(room: Room, order: tuple[int, ...]) -> None:
    room.require_lobby()
    if sorted(order) != sorted(member.id for member in room.members.seated):
        raise Refusal(Why.BAD_ORDER)
    room.members.reseat([room.members[member] for member in order])


def _remove(room: Room, member: MemberRow) -> None:
    if member.id == room.host or member.away == "removed":
        raise Refusal(Why.WRONG_MEMBER)
    room.drop_claims(member)
    if member.id == room.row.host:
        # A deputy can free the absent host's seat, but the table is still theirs to come back to.
        guests.stand(room, member)
    elif member.seat is None or room.row.status == "lobby":
        member.away = "removed"
        room.let_go(member, Why.REMOVED)
    elif member.bot:
        raise Refusal(Why.NOT_IN_LOBBY)
    else:
        member.away = "removed"
        room.dismiss(room.presence.lines_of(member.id), Why.REMOVED)
        room.announce(member, "player_removed")


def _give_seat(room: Room, spectator: MemberRow, seat: int) -> None:
    if room.row.status == "over":
        raise Refusal(Why.NOT_IN_LOBBY)
    holder = next((member for member in room.members.seated if member.seat == seat), None)
    if holder is None or not is_vacant(holder):
        raise Refusal(Why.WRONG_MEMBER)
    room.members.replace(holder, spectator)
    room.let_go(holder, Why.LEFT)
    room.announce(spectator, "seat_given")


def _hand_over(room: Room, member: MemberRow) -> None:
    if room.host == room.row.host:
        room.row.host = member.id
    elif member in room.members.people and room.presence.connected(member.id):
        # A deputy passes on what they have: the controls, until the host is back.
        room.host = member.id
        room.post(member, news="new_host")
    else:
        raise Refusal(Why.WRONG_MEMBER)
