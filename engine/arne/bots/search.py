"""Judges moves by redealing the cards that a seat cannot see, and playing each deal to its end."""

from collections.abc import Sequence
from math import exp
from random import Random

from engine.arne.actions import AnyAction
from engine.arne.bots import ArneBot
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.outlook import Outlook
from engine.arne.match import Arne
from engine.arne.rules import turns
from engine.arne.rules.play import play
from engine.arne.state import Round

# How far apart two players' scores usually end up in one round.
_ROUND_SPREAD = 2500


def candidates(
    knowledge: Knowledge, legal: Sequence[AnyAction], most: int = 6
) -> list[AnyAction | None]:
    """The most promising moves, the plain choice first. None is to play nothing."""
    view, seat = knowledge.view, knowledge.seat
    assert view.private
    plain = ArneBot("hard", knowledge.options, seat, Random(0)).choose(view, legal)
    ranked = sorted(legal, key=Outlook(view.public, seat, view.private.hand).gain, reverse=True)
    nothing = [] if view.public.mover == seat else [None]
    return list(dict.fromkeys([plain, *nothing, *ranked]))[:most]


def estimate(
    knowledge: Knowledge, moves: Sequence[AnyAction | None], samples: range, seed: int | str
) -> list[list[float]]:
    """For each move, the seat's share of the win in each redeal.

    A redeal depends only on the seed and its number, so every move meets the same luck.
    """
    return [[_play_out(knowledge, move, f"{seed}/{n}") for n in samples] for move in moves]


def _play_out(knowledge: Knowledge, move: AnyAction | None, seed: str) -> float:
    random = Random(seed)
    state = knowledge.redeal(random)
    seats = range(len(state.hands))
    bots = [ArneBot("hard", knowledge.options, seat, random) for seat in seats]
    silent = knowledge.seat if move is None else None
    if move is not None:
        play(state, knowledge.seat, move)
    match = Arne(knowledge.options, 0, state)
    while state.phase != "scores":
        for seat in sorted(seats, key=lambda seat: seat == state.mover):
            legal = () if seat == silent else match.legal(seat)
            if legal and (action := bots[seat].choose(match.view(seat), legal)):
                match.apply(seat, action)
                break
        else:
            match.expire()
        silent = None
    return _share_of_win(knowledge, state)


def _share_of_win(knowledge: Knowledge, state: Round) -> float:
    """With rounds still to play, it is a guess from the totals."""
    sign = 1 if state.variant == "standard" else -1
    totals = [sign * (knowledge.totals[s] + score) for s, score in enumerate(turns.scores(state))]
    best, own = max(totals), totals[knowledge.seat]
    if rounds_left := knowledge.options.rounds - state.number:
        spread = _ROUND_SPREAD * rounds_left**0.5
        return exp((own - best) / spread) / sum(exp((each - best) / spread) for each in totals)
    return 1 / totals.count(best) if own == best else 0
