"""What leaves the arbiter, and how it is judged."""

from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from app.storage.rows import RaceRow
from app.tables import absence, keys, matches
from app.tables.arbiter import Entry
from app.tables.line import Line
from app.tables.members import bot_plays_for
from app.tables.play import MAX_NOTES, Play, as_json
from app.tables.reasons import Why
from app.tables.room import Room
from engine.game import Action, Expire
from engine.refusal import Refusal

_RACE_MEMORY_MS = 5000
_RACE_MEMORY_MOVES = 24


class PlayerMove(Struct):
    line: Line
    member: int
    command_id: str
    match_id: str
    action: Action
    seen: int | None


class BotMove(Struct):
    action: Action


class Deadline:
    """The time of the match's current wait is up."""


Move = PlayerMove | BotMove | Deadline


class _Made(Struct):
    """A recent move, with what each seat could have done instead."""

    entry: Entry[Move]
    version: int
    legal_before: Sequence[bytes]
    """As JSON: one object a seat to keep and to free, instead of dozens."""


def lost_to(winner: int | None, margin_ms: int) -> Refusal:
    """What the loser of a race is told. A winner of None is a timer."""
    if winner is None:
        return Refusal(Why.TOO_LATE)
    return Refusal(Why.BEATEN, by=winner, margin_ms=max(margin_ms, 0))


class Judge:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._recent: deque[_Made] = deque(maxlen=_RACE_MEMORY_MOVES)

    def judge(self, entry: Entry[Move]) -> Refusal | None:
        """Make the move, or say why not."""
        room, move = self._room, entry.item
        try:
            play = room.playing()
            legal_before = play.legal_json
            if isinstance(move, PlayerMove):
                self._player(play, entry, move)
            elif isinstance(move, BotMove):
                play.make(entry.seat, move.action, "bot", room.clock.date(), room.change)
            else:
                self._time_up(play)
        except Refusal as refusal:
            return self._lost_race(entry) or refusal
        if play.version == 1:
            self._recent.clear()
        self._recent.append(_Made(entry, play.version, legal_before))
        matches.end_if_over(room, play)
        return None

    def forget(self, now: float) -> None:
        """Moves older than this are no longer rivals."""
        while self._recent and self._recent[0].entry.moment < now - _RACE_MEMORY_MS:
            self._recent.popleft()

    def _lost_race(self, entry: Entry[Move]) -> Refusal | None:
        """For a refused move: if it was legal until someone else's, say so, and record the race."""
        move, play, seat = entry.item, self._room.play, entry.seat
        if not isinstance(move, PlayerMove) or seat is None:
            return None
        if play is None or play.row.id != move.match_id or move.action in play.legal[seat]:
            return None
        self.forget(entry.moment)
        recent = reversed(self._recent) if play.version else ()
        tried = as_json(move.action).encode()
        rival = next((made for made in recent if tried in made.legal_before[seat]), None)
        if rival is None or (move.seen is not None and move.seen >= rival.version):
            return None
        winner = rival.entry
        if winner.seat == seat:
            return Refusal(Why.TOO_LATE) if isinstance(winner.item, BotMove) else None
        if play.races < MAX_NOTES:
            self._record(play, rival, entry, move)
        return lost_to(winner.seat, entry.moment - winner.moment)

    def _player(self, play: Play, entry: Entry[Move], move: PlayerMove) -> None:
        room = self._room
        if move.line.dismissed:
            raise Refusal(Why.NOT_SEATED)
        if move.match_id != play.row.id:
            raise Refusal(Why.TOO_LATE)
        if room.row.paused:
            raise Refusal(Why.PAUSED)
        assert entry.seat is not None
        command = move.member, move.command_id
        play.make(entry.seat, move.action, "player", room.clock.date(), room.change, command)
        play.misses.pop(entry.seat, None)
        absence.take_back(room, room.members.seated[entry.seat])

    def _time_up(self, play: Play) -> None:
        room, date = self._room, self._room.clock.date()
        assert play.wait is not None
        seat = play.wait.mover
        if seat is None:
            play.make(None, Expire(), "timer", date, room.change)
            return
        # The stand-in makes the one move that is owed, and spends none of the player's reactions.
        owed = [action for action in play.legal[seat] if not play.match.out_of_turn(action)]
        stand_in = play.game.bot("normal", play.options, seat, keys.new_whim())
        action = stand_in.choose(play.match.view(seat), owed) or owed[0]
        play.make(seat, action, "stand_in", date, room.change)
        room.change.stand_in = seat
        play.misses[seat] = play.misses.get(seat, 0) + 1
        member = room.members.seated[seat]
        if play.misses[seat] >= absence.MISSES_BEFORE_HELD and not bot_plays_for(member):
            absence.hold_seat(room, member, "idle")

    def _record(self, play: Play, rival: _Made, loser: Entry[Move], move: PlayerMove) -> None:
        clock, winner = self._room.clock, rival.entry
        to_date = round(clock.date() - clock.now())
        assert loser.seat is not None
        play.races += 1
        race = RaceRow(
            match_id=play.row.id,
            n=play.races,
            version=rival.version,
            winner=winner.seat,
            winner_moment=winner.moment + to_date,
            winner_arrival=int(winner.arrival) + to_date,
            winner_allowance_ms=round(winner.allowance),
            loser=loser.seat,
            loser_moment=loser.moment + to_date,
            loser_arrival=int(loser.arrival) + to_date,
            loser_allowance_ms=round(loser.allowance),
            action=as_json(move.action),
            member=move.member,
            command_id=move.command_id,
        )
        self._room.change.writes.append(race)
