"""Seats that bots play. They see what a player sees, and queue in the arbiter like one."""

from dataclasses import dataclass
from random import Random

from app.storage.rows import MemberRow
from app.tables import keys
from app.tables.arbiter import Arbiter, Entry, precedence
from app.tables.change import Change
from app.tables.members import bot_plays_for
from app.tables.moves import BotMove, Move
from app.tables.play import Play
from app.tables.room import Room
from app.tables.timing import Timing
from engine.game import Action, AnyBot, Wait, told_to

REACTION_MS = 2000
"""At the normal pace, give or take a fifth."""
_OWN_MOVE_SHARE = 0.7


@dataclass(slots=True)
class _Seat:
    bot: AnyBot
    whim: Random
    asked_at: int | None = None
    """The version at which it last chose. Asking twice would double its odds of reacting."""
    plan: tuple[Action, Entry[Move]] | None = None


class BotSeats:
    def __init__(self, room: Room, arbiter: Arbiter[Move]) -> None:
        self._room = room
        self._arbiter = arbiter
        self._seats: dict[int, _Seat] = {}

    def follow(self, change: Change, now: float) -> None:
        """Called as each committed change is sent, so that bots get no head start."""
        if not (self._seats or change.table):
            return
        play = self._room.play
        for seat in list(self._seats):
            if change.dealt or not (
                play and play.wait and bot_plays_for(self._room.members.seated[seat])
            ):
                self._drop_plan(self._seats.pop(seat))
        if play and play.wait:
            for seat, member in enumerate(self._room.members.seated):
                if bot_plays_for(member):
                    self._think(play, play.wait, seat, member, change, now)

    def spent(self, seat: int) -> None:
        """This seat's plan has left the arbiter."""
        self._seats[seat].plan = None

    def _think(
        self, play: Play, wait: Wait, seat: int, member: MemberRow, change: Change, now: float
    ) -> None:
        held = self._seats.get(seat)
        view = play.match.view(seat)
        if held is None or change.moved:
            if held is None:
                bot = play.game.bot(member.bot or "normal", play.options, seat, keys.new_whim())
                held = self._seats[seat] = _Seat(bot, keys.new_whim())
            held.bot.observe(view, told_to(seat, change.happenings))
        legal = () if self._room.paused else play.legal[seat]
        if held.plan and held.plan[0] not in legal:
            self._drop_plan(held)
        if held.plan or not legal or held.asked_at == play.version:
            return
        held.asked_at = play.version
        if (action := held.bot.choose(view, legal)) is not None:
            when = now + self._delay_ms(play, wait, seat) * held.whim.uniform(0.8, 1.2)
            place = precedence(
                seat,
                out_of_turn=play.match.out_of_turn(action),
                active=wait.active,
                players=len(play.players),
            )
            held.plan = action, self._arbiter.schedule(BotMove(action), when, seat, place)

    def _delay_ms(self, play: Play, wait: Wait, seat: int) -> float:
        """From public facts alone: how long a bot takes says nothing of its cards."""
        timing, setting = self._room.timing, play.game.pace
        normal = Timing().of(setting) or 1
        chosen = timing.of(setting)
        delay = REACTION_MS * (normal if chosen is None else chosen) / normal
        if seat != wait.mover:
            return delay
        limit = timing.length_ms(wait)
        return min(delay * _OWN_MOVE_SHARE, float("inf") if limit is None else limit / 2)

    def _drop_plan(self, held: _Seat) -> None:
        if held.plan:
            self._arbiter.withdraw(held.plan[1])
            held.plan = held.asked_at = None
