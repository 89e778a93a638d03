"""Plays the moves that the arbiter releases, and tells a lost race from an illegal move."""

import logging
from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from app.storage.rows import MAX_NOTES, RaceRow
from app.tables import credentials
from app.tables.arbiter import Entry
from app.tables.play.live_match import LiveMatch, as_json
from app.tables.reasons import Why
from engine.game import Action, AnyBot, Expire
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_RACE_MEMORY_MS = 5000
_RACE_MEMORY_MOVES = 24


class PlayerMove(Struct):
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


class _PastMove(Struct, gc=False):
    """A recent move, with what each seat could have done instead.

    Each table keeps dozens, so they hold only plain values, which the garbage collector can skip.
    """

    seat: int | None
    by_bot: bool
    moment: int
    arrival: float
    allowance: float
    match_id: str
    version: int
    legal_before: Sequence[Sequence[Action]]


def lost_to(winner: int | None, margin_ms: int) -> Refusal:
    """What the loser of a race is told. A winner of None is a timer."""
    if winner is None:
        return Refusal(Why.TOO_LATE)
    return Refusal(Why.BEATEN, by=winner, margin_ms=max(margin_ms, 0))


def bot_choice(bot: AnyBot, match: LiveMatch, seat: int, legal: Sequence[Action]) -> Action | None:
    """The bot's move. If it is illegal, or the bot skips its turn, a legal move replaces it."""
    action = bot.choose(match.engine.view(seat), legal)
    owes_move = match.wait is not None and match.wait.mover == seat
    if action in legal or (action is None and not owes_move):
        return action
    log.error("A bot chose no legal action", extra={"match": match.row.id, "game": match.game.name})
    return next(iter(_owed(match, seat)), None) if owes_move else None


def _owed(match: LiveMatch, seat: int) -> list[Action]:
    return [action for action in match.legal[seat] if not match.engine.out_of_turn(action)]


class MoveHandler:
    def __init__(self) -> None:
        self._recent: deque[_PastMove] = deque(maxlen=_RACE_MEMORY_MOVES)

    def make(self, match: LiveMatch, entry: Entry[Move], date: int) -> None:
        """Play the move. If the rules refuse it, raise their `Refusal` and change nothing."""
        move, seat, legal_before = entry.item, entry.seat, match.legal
        if isinstance(move, PlayerMove):
            match.make(seat, move.action, "player", date, (move.member, move.command_id))
            if seat in match.misses:
                match.misses = {other: n for other, n in match.misses.items() if other != seat}
        elif isinstance(move, BotMove):
            match.make(seat, move.action, "bot", date)
        elif match.wait and match.wait.mover is not None:
            _play_stand_in(match, match.wait.mover, date)
        else:
            match.make(None, Expire(), "timer", date)
        times = entry.moment, entry.arrival, entry.allowance
        made = match.row.id, match.version, legal_before
        self._recent.append(_PastMove(seat, isinstance(move, BotMove), *times, *made))

    def forget(self, now: float) -> None:
        """Drop the moves that are too old to have won a race."""
        while self._recent and self._recent[0].moment < now - _RACE_MEMORY_MS:
            self._recent.popleft()

    def lost_race(self, match: LiveMatch, loser: Entry[Move], to_date: int) -> Refusal | None:
        """Call it for a refused move. If someone else's move made it illegal, this logs the race.

        Returns the refusal that the loser gets, or None if there was no race. Adding `to_date` to
        one of the arbiter's times gives a date.
        """
        move, seat = loser.item, loser.seat
        assert isinstance(move, PlayerMove)
        assert seat is not None
        if match.row.id != move.match_id or move.action in match.legal[seat]:
            return None
        self.forget(loser.moment)
        recent = (past for past in reversed(self._recent) if past.match_id == move.match_id)
        winner = next((past for past in recent if move.action in past.legal_before[seat]), None)
        if winner is None or (move.seen is not None and move.seen >= winner.version):
            return None
        if winner.seat == seat:
            return Refusal(Why.TOO_LATE) if winner.by_bot else None
        if match.races < MAX_NOTES:
            match.races += 1
            race = RaceRow(
                match_id=match.row.id,
                n=match.races,
                version=winner.version,
                winner=winner.seat,
                winner_moment=winner.moment + to_date,
                winner_arrival=int(winner.arrival) + to_date,
                winner_allowance_ms=round(winner.allowance),
                loser=seat,
                loser_moment=loser.moment + to_date,
                loser_arrival=int(loser.arrival) + to_date,
                loser_allowance_ms=round(loser.allowance),
                action=as_json(move.action),
                member=move.member,
                command_id=move.command_id,
            )
            match.log(race)
        return lost_to(winner.seat, loser.moment - winner.moment)


def _play_stand_in(match: LiveMatch, seat: int, date: int) -> None:
    """Play for a seat whose time ran out. The bot makes only the required move, and no reaction."""
    owed = _owed(match, seat)
    bot = match.game.bot("normal", match.options, seat, credentials.new_bot_random())
    action = bot_choice(bot, match, seat, owed) if owed else None
    if action is None:
        raise Refusal(Why.TABLE_FAILED)
    match.make(seat, action, "stand_in", date)
    match.misses = match.misses | {seat: match.misses.get(seat, 0) + 1}
