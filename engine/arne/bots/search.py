"""Judges moves by redealing the cards that a seat cannot see, and playing each deal to its end."""

from collections.abc import Iterator, Sequence
from copy import copy
from math import exp
from random import Random

from engine.arne import actions
from engine.arne.actions import AnyAction, BlackPlay
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.outlook import Outlook
from engine.arne.bots.tactics import Tactics
from engine.arne.rules import turns
from engine.arne.rules.objections import cards_spent
from engine.arne.rules.play import play
from engine.arne.state import Round

# How far apart two players' scores usually end up in one round.
_ROUND_SPREAD = 2500


def _tactics(knowledge: Knowledge, legal: Sequence[AnyAction]) -> Tactics:
    """Any deal will do, since tactics read only the seat's own hand and what is public."""
    state = knowledge.any_deal()
    for action in legal:
        if isinstance(action, actions.Chameleon | actions.Stop | actions.Reverse):
            state.plays[knowledge.seat, cards_spent(action)[-1]] = action.nth - 1
    tactics = Tactics(state)
    tactics.sit(knowledge.seat)
    return tactics


def plain_choice(knowledge: Knowledge, legal: Sequence[AnyAction]) -> AnyAction | None:
    """The choice without a search."""
    tactics = _tactics(knowledge, legal)
    choice = tactics.choose(knowledge.seat)
    return choice if choice is None or choice in legal else tactics.move()


def candidates(
    knowledge: Knowledge, legal: Sequence[AnyAction], most: int = 6
) -> list[AnyAction | None]:
    """The most promising moves, the plain choice first. None is to play nothing.

    The best of each kind comes before the second best of any.
    """
    view, tactics = knowledge.view, _tactics(knowledge, legal)
    assert view.private
    gain = Outlook(view.public, knowledge.seat, view.private.hand).gain
    prices: dict[AnyAction, float] = {
        each: tactics.price(each) for each in legal if not isinstance(each, BlackPlay)
    }
    prices |= {
        each: price
        for each in legal
        if isinstance(each, BlackPlay)
        and (price := max(gain(each), tactics.price(each))) >= 0
        and (price or isinstance(each, actions.Reverse | actions.StealDiscard))
    }
    ranked = sorted(prices, key=prices.__getitem__, reverse=True)
    best_of_kind = {type(each): each for each in reversed(ranked)}.values()
    ranked.sort(key=lambda each: each not in best_of_kind)
    no_black_card = tactics.move() if view.public.mover == knowledge.seat else None
    return list(dict.fromkeys([plain_choice(knowledge, legal), no_black_card, *ranked]))[:most]


def estimate(
    knowledge: Knowledge, moves: Sequence[AnyAction | None], samples: range, seed: int | str
) -> list[list[float]]:
    """For each move, the seat's share of the win in each redeal.

    A redeal depends only on the seed and its number, so every move meets the same luck.
    """
    deals = list(play_outs(knowledge, moves, samples, seed))
    return [[share_of_win(knowledge, deal[move]) for deal in deals] for move in range(len(moves))]


def play_outs(
    knowledge: Knowledge, moves: Sequence[AnyAction | None], samples: range, seed: int | str
) -> Iterator[list[list[int]]]:
    """For each redeal and move, the seats' totals when the round ends. Higher is better."""
    sign = 1 if knowledge.options.variant == "standard" else -1
    for number in samples:
        random = Random(f"{seed}/{number}")
        deal, races = knowledge.redeal(random), random.getrandbits(256)
        ends = (_play_out(_copy(deal), knowledge.seat, move, races) for move in moves)
        yield [[sign * (knowledge.totals[s] + n) for s, n in enumerate(end)] for end in ends]


def _copy(state: Round) -> Round:
    twin = copy(state)
    twin.chance, twin.rows, twin.plays = copy(state.chance), state.rows.copy(), {}
    twin.hands = [hand.copy() for hand in state.hands]
    twin.draw_pile, twin.discards = state.draw_pile.copy(), state.discards.copy()
    twin.owed, twin.lap = state.owed.copy(), state.lap.copy()
    return twin


def _play_out(state: Round, seat: int, move: AnyAction | None, races: int) -> tuple[int, ...]:
    """Those who may react go before the mover. The digits of `races` say who is quickest."""
    players, choose = len(state.hands), Tactics(state).choose
    orders = [[*range(first, players), *range(first)] for first in range(players)]
    silent = seat if move is None else None
    if move is not None:
        play(state, seat, move)
    while state.phase != "scores":
        races, quickest = divmod(races, players)
        mover = state.mover
        for seat in orders[quickest]:
            if seat != mover and seat != silent and (move := choose(seat)):
                play(state, seat, move)
                break
        else:
            if mover is not None and (move := choose(mover)):
                play(state, mover, move)
            else:
                turns.close_window(state)
        silent = None
    return turns.scores(state)


def share_of_win(knowledge: Knowledge, totals: Sequence[int]) -> float:
    """With rounds still to play, it is a guess."""
    best, own = max(totals), totals[knowledge.seat]
    if rounds_left := knowledge.options.rounds - knowledge.view.public.round:
        spread = _ROUND_SPREAD * rounds_left**0.5
        return exp((own - best) / spread) / sum(exp((each - best) / spread) for each in totals)
    return 1 / totals.count(best) if own == best else 0
