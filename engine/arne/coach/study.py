"""Finds a seat's clear mistakes within a fixed budget of playouts.

A few playouts for every decision pick out the suspects, which then get more, in stages. The last
two stages forget the earlier deals. So a move that only looked better by luck does not pass, and
that luck does not flatter the chances that are reported.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from engine.arne.actions import AnyAction, Move
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.search import candidates, estimate
from engine.arne.coach.reasons import why_better
from engine.arne.options import Options
from engine.coach import Analysis, Chances, Decision, Moment, Study


class _Stage(NamedTuple):
    decisions: int
    rivals: int
    """How many other moves are compared with the one that was played."""
    share: float
    """Of the budget."""
    afresh: bool = False


_STAGES = (
    _Stage(80, 4, 0.25),
    _Stage(12, 2, 0.15),
    _Stage(8, 2, 0.15),
    _Stage(6, 1, 0.2, afresh=True),
    _Stage(4, 1, 0.25),
)

BUDGET = 250_000
"""The work for a match of one round, as `_Choice.cost` counts it. Longer ones get double."""
_STEPS = 16
_LEAD_UP = 2
_TURNS_AFTER_THE_PILE = 4
_FEWEST_DEALS, _MOST_DEALS = 4, 600

CLEAR_ERRORS = 2.5
"""A loss is reported only if it is this many standard errors above zero, and worth a look."""
LEAST_LOSS = 0.03

# Of the difference between two moves' results in one deal.
_USUAL_VARIANCE = 0.2


@dataclass
class _Choice:
    """One decision. `wins` has each deal's result for the move played, and for each of `rivals`."""

    version: int
    knowledge: Knowledge
    legal: tuple[AnyAction, ...]
    played: AnyAction | None
    rivals: list[AnyAction | None]
    wins: dict[AnyAction | None, list[float]] = field(default_factory=dict)
    dealt: int = 0
    deals_due: int = 0

    @property
    def cost(self) -> int:
        """Of playing one deal out after each move. It follows the measured CPU time."""
        table = self.knowledge.view.public
        turns = table.draw_pile + _TURNS_AFTER_THE_PILE
        return turns * (len(table.hands) + 2) * (1 + len(self.rivals)) // 2

    def play_out(self, deals: int) -> None:
        moves, numbers = [self.played, *self.rivals], range(self.dealt, self.dealt + deals)
        results = estimate(self.knowledge, moves, numbers, f"coach/{self.version}")
        for move, wins in zip(moves, results, strict=True):
            self.wins.setdefault(move, []).extend(wins)
        self.dealt += deals
        self.deals_due -= deals

    def loss(self, rival: AnyAction | None) -> tuple[float, float]:
        """How much more often the rival wins, and the standard error of that."""
        gaps = [a - b for a, b in zip(self.wins[rival], self.wins[self.played], strict=True)]
        mean = fmean(gaps)
        # One usual deal is added, so that a few deals that happen to agree prove nothing.
        variance = (sum((gap - mean) ** 2 for gap in gaps) + _USUAL_VARIANCE) / len(gaps)
        return mean, sqrt(variance / len(gaps))

    def promise(self, rival: AnyAction | None) -> float:
        """A hopeful guess of the loss, which trusts the playouts as far as their number allows."""
        mean, error = self.loss(rival)
        # Losses are usually larger near the end of a round.
        usual = 0.04 + 0.4 / (self.knowledge.view.public.draw_pile + 3)
        trust = usual**2 / (usual**2 + error**2)
        return trust * mean + sqrt(trust) * error / 2

    def verdict(self) -> Decision | None:
        (best,) = self.rivals
        loss, error = self.loss(best)
        if loss < max(CLEAR_ERRORS * error, LEAST_LOSS):
            return None
        return Decision(
            version=self.version,
            played=self.played,
            best=best,
            loss=round(loss, 4),
            reason=why_better(self.knowledge, best, self.played),
            legal=self.legal,
            can_pass=self.knowledge.view.public.mover != self.knowledge.seat,
            lead_up=list(range(self.version))[-_LEAD_UP:],
            chances=Chances(*(round(fmean(self.wins[move]), 4) for move in (self.played, best))),
        )


class ArneStudy(Study):
    def __init__(self, options: Options, seat: int, moments: Iterable[Moment]) -> None:
        # If there are too many, those late in a round are kept: they are cheap, and decide most.
        choices = sorted(_choices(options, seat, moments), key=lambda each: each.cost)
        self._choices = choices[: _STAGES[0].decisions]
        self._judged = len(self._choices)
        self._budget = BUDGET * min(options.rounds, 2)
        self._stage = 0
        self._plan()

    @property
    def progress(self) -> float:
        done = sum(stage.share for stage in _STAGES[: self._stage + 1])
        return max(done - _STAGES[self._stage].share * self._work_due / (self._planned or 1), 0)

    def step(self) -> Analysis | Study:
        allowance = self._budget // _STEPS
        for choice in self._choices:
            if choice.deals_due and allowance > 0:
                deals = min(choice.deals_due, allowance // choice.cost + 1)
                choice.play_out(deals)
                allowance -= deals * choice.cost
        if self._work_due:
            return self
        if self._stage == len(_STAGES) - 1:
            mistakes = filter(None, (choice.verdict() for choice in self._choices))
            return Analysis(sorted(mistakes, key=lambda each: -each.loss), self._judged)
        self._stage += 1
        self._narrow()
        self._plan()
        return self

    @property
    def _work_due(self) -> int:
        return sum(choice.deals_due * choice.cost for choice in self._choices)

    def _narrow(self) -> None:
        stage = _STAGES[self._stage]
        for choice in self._choices:
            choice.rivals = sorted(choice.rivals, key=choice.promise, reverse=True)[: stage.rivals]
        self._choices.sort(key=lambda choice: choice.promise(choice.rivals[0]), reverse=True)
        del self._choices[stage.decisions :]
        if stage.afresh:
            for choice in self._choices:
                choice.wins = {}

    def _plan(self) -> None:
        """Shares out the stage's budget so that the errors' squares add up to the least."""
        work = self._budget * _STAGES[self._stage].share
        weights = sum(sqrt(choice.cost) for choice in self._choices)
        for choice in self._choices:
            deals = round(work / weights / sqrt(choice.cost))
            choice.deals_due = max(_FEWEST_DEALS, min(deals, _MOST_DEALS))
        self._planned = self._work_due


def _choices(options: Options, seat: int, moments: Iterable[Moment]) -> Iterable[_Choice]:
    """The decisions at which something else could have been played."""
    knowledge = Knowledge(options, seat)
    found: dict[object, _Choice] = {}
    for moment in moments:
        knowledge.observe(moment.view, moment.events)
        if not moment.decided:
            continue
        legal = tuple(each for each in moment.legal if isinstance(each, AnyAction))
        played = next((each for each in legal if each == moment.played), None)
        table = knowledge.view.public
        # Until the pile is low, black cards can follow a white one, so they are not its rivals.
        later = isinstance(played, Move) and table.draw_pile > 0 and not table.last_chance
        compared = [each for each in legal if isinstance(each, Move) or not later]
        moves = candidates(knowledge, compared, _STAGES[0].rivals + 1)
        key: object = moment.version
        if played is None and not table.last_chance:
            # A black card can still be played later. So letting a window close is judged only if a
            # bot would have played, and only the last time that it would have played that card.
            if moves[0] is None:
                continue
            key, moves = moves[0], moves[:1]
        if rivals := [move for move in moves if move != played][: _STAGES[0].rivals]:
            found[key] = _Choice(moment.version, knowledge.copy(), legal, played, rivals)
    return found.values()
