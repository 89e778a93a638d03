"""Gives a hint, with its reason, to a person whose only opponents are bots."""

from dataclasses import dataclass

from app.tables import credentials
from app.tables.frames import Advice
from app.tables.play.live_match import LiveMatch
from app.tables.play.moves import bot_choice
from app.tables.reasons import Why
from app.tables.state.table_state import TableState
from engine.coach import Explainer
from engine.game import AnyBot, told_to
from engine.refusal import Refusal


@dataclass(slots=True)
class _Watcher:
    bot: AnyBot
    explainer: Explainer | None
    match_id: str
    seat: int
    advice: Advice | None = None
    """The bot's last answer. Asking again at the same version gives the same advice."""


class Adviser:
    """Runs the game's strongest bot, which sees only what the person sees."""

    def __init__(self) -> None:
        self._watcher: _Watcher | None = None

    def update(self, table: TableState, match: LiveMatch | None, *, moved: bool) -> None:
        """Called after each committed step."""
        people = [seat for seat, member in enumerate(table.members.seated) if not member.bot]
        if match is None or match.wait is None or len(people) != 1:
            self._watcher = None
            return
        game, seat, watcher = match.game, people[0], self._watcher
        if watcher is None or (watcher.match_id, watcher.seat) != (match.row.id, seat):
            bot = game.bot(game.levels[-1], match.options, seat, credentials.new_bot_random())
            explainer = game.coach.explainer(match.options, seat) if game.coach else None
            watcher = self._watcher = _Watcher(bot, explainer, match.row.id, seat)
        elif not moved:
            return
        view, events = match.engine.view(seat), told_to(seat, match.happenings) if moved else []
        watcher.bot.observe(view, events)
        if watcher.explainer:
            watcher.explainer.observe(view, events)

    def advise(self, match: LiveMatch | None, seat: int | None) -> Advice:
        if seat is None:
            raise Refusal(Why.NOT_SEATED)
        if match is None or match.wait is None:
            raise Refusal(Why.NOT_PLAYING)
        watcher = self._watcher
        if watcher is None or watcher.seat != seat:
            raise Refusal(Why.NOT_ALONE)
        if watcher.advice is None or watcher.advice.version != match.version:
            legal = match.legal[seat]
            action = bot_choice(watcher.bot, match, seat, legal) if legal else None
            reason = watcher.explainer.explain(action) if legal and watcher.explainer else None
            watcher.advice = Advice(match.version, action, reason)
        return watcher.advice
