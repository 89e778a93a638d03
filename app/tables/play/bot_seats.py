"""Seats that bots play. They see what a player sees, and queue in the arbiter like one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from app.tables import credentials
from app.tables.arbiter import Arbiter, Entry, precedence
from app.tables.play.live_match import LiveMatch
from app.tables.play.moves import BotMove, Move, bot_choice
from app.tables.play.timer import all_ready
from app.tables.state.members import bot_plays_for
from app.tables.state.table_state import TableState
from app.tables.timing import Timing
from engine.game import Action, AnyBot, Wait, told_to

REACTION_MS = 2000
"""How long a bot takes to react at the normal pace. Each reaction varies by up to a fifth."""
_OWN_MOVE_FRACTION = 0.7
_LEAST_SEARCH_MS = 50


@dataclass(slots=True)
class _BotSeat:
    bot: AnyBot
    random: Random
    match_id: str
    asked_at: int | None = None
    """The version at which the bot last chose. Asking it twice would double its odds of reacting.
    """
    plan: tuple[BotMove, Entry[Move]] | None = None
    pondered: tuple[int, int] | None = None
    """The plan's serial and the match's version when the bot was last offered a search."""


@dataclass(slots=True)
class Search:
    """A slow way to improve the mover's planned move. It changes what is played, and never when."""

    job: Callable[[], Action]
    move: BotMove
    legal: Sequence[Action]
    seat: int
    version: int


class BotSeats:
    def __init__(self, arbiter: Arbiter[Move]) -> None:
        self._arbiter = arbiter
        self._seats: dict[int, _BotSeat] = {}
        self._last_wait: tuple[str, int] | None = None
        self._version = 0
        self.search: Search | None = None
        """The next one to run."""

    def update(
        self, table: TableState, match: LiveMatch | None, now: float, *, moved: bool
    ) -> None:
        """Called as each committed step is sent to the players, so that bots get no head start."""
        seated = enumerate(table.members.seated) if match and match.wait else ()
        levels = {seat: member.bot or "normal" for seat, member in seated if bot_plays_for(member)}
        for seat, held in list(self._seats.items()):
            if seat not in levels or held.match_id != table.row.match_id:
                self._drop_plan(self._seats.pop(seat))
        if match is None or match.wait is None:
            return
        for seat, level in levels.items():
            if new := seat not in self._seats:
                bot = match.game.bot(level, match.options, seat, credentials.new_bot_random())
                self._seats[seat] = _BotSeat(bot, credentials.new_bot_random(), match.row.id)
            if new or moved:
                events = told_to(seat, match.happenings) if moved else []
                self._seats[seat].bot.observe(match.engine.view(seat), events)
            self._plan(table, match, match.wait, seat, now)
            if seat == match.wait.mover:
                self._ask_for_search(match, seat, now)
        self._version = match.version
        # A bot reacts slowly so that a person can beat it. That delay is needless once someone has
        # answered in this window and only bots are left to answer.
        wait, this_wait = match.wait, (match.row.id, match.wait.id)
        answering = moved and wait.mover is None and this_wait == self._last_wait
        unrivalled = answering and all(seat in levels for seat in wait.contenders)
        if unrivalled or all_ready(table, match):
            self._hurry(now)
        self._last_wait = this_wait

    def _hurry(self, moment: float) -> None:
        """Bring the earliest planned bot move forward to `moment`, ahead of a timer that ends then.

        Keeping the window open for the bot instead would tell everyone that it is about to play.
        """
        plans = [(held.plan, held) for held in self._seats.values() if held.plan]
        if not plans:
            return
        (move, entry), held = min(plans, key=lambda each: each[0][1])
        if entry.arrival > moment:
            self._arbiter.withdraw(entry)
            sooner = self._arbiter.schedule(entry.item, moment, entry.seat, entry.precedence)
            held.plan = move, sooner

    def released(self, seat: int) -> None:
        """Called when the arbiter has released this seat's planned move."""
        self._seats[seat].plan = None

    def _plan(self, table: TableState, match: LiveMatch, wait: Wait, seat: int, now: float) -> None:
        held, legal = self._seats[seat], () if table.paused else match.legal[seat]
        if held.plan and held.plan[0].action not in legal:
            self._drop_plan(held)
        if held.plan or not legal or held.asked_at == match.version:
            return
        held.asked_at = match.version
        if (action := bot_choice(held.bot, match, seat, legal)) is not None:
            when = now + _delay_ms(table.timing, match, wait, seat) * held.random.uniform(0.8, 1.2)
            place = precedence(
                seat,
                out_of_turn=match.engine.out_of_turn(action),
                active=wait.active,
                players=len(match.players),
            )
            move = BotMove(action)
            held.plan = move, self._arbiter.schedule(move, when, seat, place)

    def _ask_for_search(self, match: LiveMatch, seat: int, now: float) -> None:
        """Only the mover searches. A reaction can be hurried at any moment, so it cannot wait."""
        held = self._seats[seat]
        if not held.plan or held.pondered == (held.plan[1].serial, match.version):
            return
        (move, entry), legal = held.plan, match.legal[seat]
        held.pondered = entry.serial, match.version
        in_time = entry.moment - now >= _LEAST_SEARCH_MS
        if in_time and (job := held.bot.ponder(match.engine.view(seat), legal)):
            self.search = Search(job, move, legal, seat, match.version)

    def take_search(self) -> Search | None:
        search, self.search = self.search, None
        return search if search and self._awaits(search) else None

    def improve(self, search: Search, action: Action) -> None:
        """Play this instead of the planned move, unless the match has moved on."""
        if self._awaits(search) and action in search.legal:
            search.move.action = action

    def _awaits(self, search: Search) -> bool:
        held = self._seats.get(search.seat)
        planned = held is not None and held.plan is not None and held.plan[0] is search.move
        return planned and search.version == self._version

    def _drop_plan(self, held: _BotSeat) -> None:
        if held.plan:
            self._arbiter.withdraw(held.plan[1])
            held.plan = held.asked_at = None


def _delay_ms(timing: Timing, match: LiveMatch, wait: Wait, seat: int) -> float:
    """The delay depends only on public facts, so it reveals nothing about the bot's cards."""
    normal, chosen = Timing().of(match.game.pace) or 1, timing.of(match.game.pace)
    delay = REACTION_MS * (normal if chosen is None else chosen) / normal
    if seat != wait.mover:
        return delay
    limit = timing.length_ms(wait)
    return min(delay * _OWN_MOVE_FRACTION, math.inf if limit is None else limit / 2)
