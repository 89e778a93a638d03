"""One line on why a move is good. Playouts give no reasons, so this names the plainest fact."""

from collections.abc import Sequence
from random import Random

from engine.arne import actions, cards
from engine.arne.actions import AnyAction
from engine.arne.bots.knowledge import Knowledge
from engine.arne.options import Options
from engine.arne.rules import turns
from engine.arne.rules.play import play
from engine.arne.views import Private, Public
from engine.coach import Explainer, Remark
from engine.game import Action, Event, View

# The cards that gain most from being kept, by the action that spends them.
_WORTH_KEEPING: dict[type, cards.Card] = {
    actions.Triple: cards.TRIPLE,
    actions.ChangeChairs: cards.CHANGE_CHAIRS,
    actions.Chameleon: cards.CHAMELEON,
    actions.StealDiscard: cards.THIEF,
    actions.StealStack: cards.THIEF,
    actions.Crash: cards.CRASH,
    actions.Lock: cards.LOCK,
}
_EFFECTS: dict[type, str] = {
    actions.DrawThree: "draw_three",
    actions.PassHands: "pass_hands",
    actions.Stop: "stop",
    actions.Reverse: "reverse",
    actions.EndTurn: "end_turn",
}
_FROM_OPPONENT: dict[type, str] = {
    actions.TakeOne: "take_one",
    actions.AskBlack: "ask_black",
    actions.AskColour: "ask_colour",
}


class ArneExplainer(Explainer):
    def __init__(self, options: Options, seat: int) -> None:
        self._knowledge = Knowledge(options, seat)

    def observe(self, view: View[Public, Private], events: Sequence[Event]) -> None:
        self._knowledge.observe(view, events)

    def explain(self, action: Action | None) -> Remark | None:
        assert action is None or isinstance(action, AnyAction)
        return merit(self._knowledge, action)


def why_better(knowledge: Knowledge, best: AnyAction | None, played: AnyAction | None) -> Remark:
    """What was wrong with the move that was played, or else what is good about the better one."""
    table = knowledge.view.public
    lead, best_lead = _lead_gained(knowledge, played), _lead_gained(knowledge, best)
    if lead < min(best_lead, 0):
        return Remark("backfires", {"points": -lead})
    spent, time_left = _WORTH_KEEPING.get(type(played)), table.draw_pile and not table.last_chance
    if spent and time_left and spent != _WORTH_KEEPING.get(type(best)) and best_lead <= lead:
        return Remark("keep", {"card": spent, "count": table.draw_pile})
    if isinstance(played, actions.Discard) and cards.worth_stealing(played.card) and not best_lead:
        return Remark("thrown_away", {"card": played.card})
    if isinstance(best, actions.BlackPlay) and table.last_chance and not spent:
        return Remark("last_chance")
    if 0 < lead < best_lead:
        return Remark("gains_more", {"points": best_lead, "played": lead})
    if best_lead > 0 or not lead:
        return merit(knowledge, best) or Remark("playouts")
    return merit(knowledge, best) or Remark("can_wait", {"points": lead})


def merit(knowledge: Knowledge, move: AnyAction | None) -> Remark | None:
    """What a move does for its player."""
    seat, table = knowledge.seat, knowledge.view.public
    sign = 1 if table.variant == "standard" else -1
    changes = _changes(knowledge, move)
    if isinstance(move, actions.ChangeChairs):
        now = next(row.score for row in table.rows if row.owner == seat)
        better = sign * changes[seat] > 0
        return Remark("chairs", {"now": now, "then": now + changes[seat]}) if better else None
    # The row that the move helps most, or the opponent's row that it hurts most.
    gains = [sign * change * (1 if each == seat else -1) for each, change in enumerate(changes)]
    if max(gains) > 0:
        owner = gains.index(max(gains))
        whose, way = "own" if owner == seat else "other", "up" if changes[owner] > 0 else "down"
        return Remark(f"{whose}_{way}", {"points": abs(changes[owner]), "seat": owner})
    match move:
        case None | actions.Pass():
            return Remark("wait" if table.draw_pile else "nothing_helps")
        case actions.TakeOne() | actions.AskBlack() | actions.AskColour():
            return Remark(_FROM_OPPONENT[type(move)], {"seat": move.opponent})
        case actions.StealDiscard():
            return Remark("steal", {"card": move.card})
        case actions.Discard():
            return Remark("discard", {"card": move.card})
        case actions.Give() if move.cards:
            return Remark("give")
        case actions.Lay() if move.card in cards.DOUBLES:
            return Remark("double")
    return Remark(_EFFECTS[type(move)]) if type(move) in _EFFECTS else None


def _changes(knowledge: Knowledge, move: AnyAction | None) -> list[int]:
    """What the move does to each seat's score at once. No hidden card affects that."""
    state = knowledge.redeal(Random(0))
    before = turns.scores(state)
    if move:
        play(state, knowledge.seat, move)
    return [now - then for now, then in zip(turns.scores(state), before, strict=True)]


def _lead_gained(knowledge: Knowledge, move: AnyAction | None) -> int:
    """The points that the move gains at once on the best placed opponent."""
    table = knowledge.view.public
    sign = 1 if table.variant == "standard" else -1
    before = [row.score for row in sorted(table.rows, key=lambda row: row.owner)]
    after = [sum(each) for each in zip(before, _changes(knowledge, move), strict=True)]

    def lead(scores: list[int]) -> int:
        signed = [sign * score for score in scores]
        return signed.pop(knowledge.seat) - max(signed)

    return lead(after) - lead(before)
