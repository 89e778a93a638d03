"""Checks ARNE's coach: do the moves that it calls better win more, and how long does it take?

A bot plays seat 0 against hard bots, and the coach analyses that seat. Then each of the three
costliest decisions is played on, after both moves, in two ways that the coach did not use:

- fresh: with new deals of the cards that the player could not see;
- real: by the real rules and bots from the real position, with only the draw pile shuffled.

    python -m bench.coach --matches 16 --players 2 --level normal
"""

import argparse
import time
from collections.abc import Iterator
from copy import deepcopy
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from typing import Any

from engine.arne import GAME
from engine.arne.bots.knowledge import Knowledge
from engine.arne.bots.search import estimate
from engine.arne.match import Arne, deal
from engine.arne.options import Options
from engine.chance import SEED_BYTES, Chance
from engine.coach import Analysis, Moment, Study
from engine.game import Action, AnyBot, Expire, Happening, Level, Outcome, Seating, advance, told_to

SHOWN = 3
TARGET_SECONDS = 10


def next_step(match: Arne, bots: list[AnyBot], silent: int | None) -> tuple[int | None, Action]:
    """Whoever could react is asked before the mover. The seat `silent` is not asked."""
    for seat in sorted(range(len(bots)), key=lambda seat: seat == match.state.mover):
        legal = () if seat == silent else match.legal(seat)
        if legal and (action := bots[seat].choose(match.view(seat), legal)):
            return seat, action
    return None, Expire()


def play(options: Options, levels: list[Level], random: Random) -> Iterator[tuple[Moment, Arne]]:
    """Each version of a match as seat 0 saw it, with a copy of the real position."""
    seating = Seating(GAME.colours[: len(levels)])
    match, dealt = deal(options, seating, random.randbytes(SEED_BYTES))
    happenings: list[Happening] = list(dealt)
    bots = [GAME.bot(level, options, seat, random) for seat, level in enumerate(levels)]
    version = 0
    while not isinstance(match.waiting(), Outcome):
        seat, action = next_step(match, bots, None)
        legal, played = match.legal(0), action if seat == 0 else None
        decided = bool(legal) and seat in (0, None)
        seen = match.view(0), told_to(0, happenings), legal
        yield Moment(version, *seen, decided, played), deepcopy(match)
        happenings, version = list(advance(match, seat, action)), version + 1


def real_win(options: Options, position: Arne, move: Any, seed: int) -> float:
    match, random = deepcopy(position), Random(seed)
    random.shuffle(match.state.draw_pile)
    match.state.chance = Chance(random.randbytes(SEED_BYTES))
    bots = [GAME.bot("hard", options, seat, random) for seat in range(len(match.state.hands))]
    advance(match, *((0, move) if move else next_step(match, bots, 0)))
    while not isinstance(outcome := match.waiting(), Outcome):
        advance(match, *next_step(match, bots, None))
    return 1 / len(outcome.winners) if 0 in outcome.winners else 0


def analyse(options: Options, moments: list[Moment]) -> Analysis:
    assert GAME.coach
    work = GAME.coach.analyse(options, 0, moments)
    while isinstance(work, Study):
        work = work.step()
    return work


def summary(gaps: list[float]) -> str:
    margin = 1.96 * stdev(gaps) / sqrt(len(gaps))
    better, worse = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    return f"{100 * fmean(gaps):+.1f} ± {100 * margin:.1f} points, {better} better, {worse} worse"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=16)
    parser.add_argument("--players", type=int, default=2, choices=GAME.players)
    parser.add_argument("--level", default="normal", choices=("easy", "normal", "hard"))
    parser.add_argument("--variant", default="standard", choices=("standard", "minimum"))
    parser.add_argument("--fresh", type=int, default=300, help="fresh deals for each decision")
    parser.add_argument("--real", type=int, default=30, help="real playouts for each move")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    options = Options(given.variant)
    levels: list[Level] = [given.level if seat == 0 else "hard" for seat in range(given.players)]

    seconds, found = [], []
    gaps: dict[str, list[float]] = {"claimed": [], "fresh": [], "real": []}
    for number in range(given.matches):
        played = list(play(options, levels, Random(f"{given.seed}/{number}")))
        began = time.process_time()
        decisions = analyse(options, [moment for moment, _ in played]).decisions[:SHOWN]
        seconds.append(time.process_time() - began)
        found.append(len(decisions))
        for decision in decisions:
            knowledge = Knowledge(options, 0)
            for moment, _ in played[: decision.version + 1]:
                knowledge.observe(moment.view, moment.events)
            moves: list[Any] = [decision.best, decision.played]
            best, worse = map(fmean, estimate(knowledge, moves, range(given.fresh), "fresh"))
            position, seeds = played[decision.version][1], range(given.real)
            real = [fmean(real_win(options, position, move, n) for n in seeds) for move in moves]
            gaps["claimed"].append(decision.loss)
            gaps["fresh"].append(best - worse)
            gaps["real"].append(real[0] - real[1])

    print(f"CPU time of an analysis: median {median(seconds):.1f} s, most {max(seconds):.1f} s")
    print(f"mistakes shown: {sum(found)}; matches with none: {found.count(0)} of {len(found)}")
    if sum(found) < 2:
        raise SystemExit("Too few mistakes were found to check. Play more matches.")
    for name, values in gaps.items():
        print(f"the better move's gain in chances, {name}: {summary(values)}")
    if max(seconds) > TARGET_SECONDS or fmean(gaps["fresh"]) <= 0:
        raise SystemExit("The coach missed a target.")


if __name__ == "__main__":
    main()
