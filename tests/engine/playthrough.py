"""Seeded random matches of any game, and each game's kit.

A game's kit is the module `tests/engine/<name>/kit.py`:

    CASES                       a list of (options as a dict, number of players)
    GOLDEN                      the one such pair whose playthrough is kept as a file
    cards(match)                a Counter of every card, wherever it lies
    redeal(match, viewer, rng)  rearranges, in place, all that this seat (None: a spectator)
                                cannot know, the luck to come included
    reveals(event, viewer)      whether this event may rightly show them something hidden
"""

from importlib import import_module
from random import Random

import msgspec

from engine.chance import SEED_BYTES
from engine.game import Expire, Outcome, Seating, advance
from engine.simulate import play_numbered

MAX_STEPS = 20_000


def kit_of(game):
    return import_module(f"tests.engine.{game.name}.kit")


class Playthrough:
    """A match that plays itself at random, one step at a time, and keeps its log."""

    def __init__(self, game, options, players, seed):
        self.game = game
        self.kit = kit_of(game)
        self.options = msgspec.convert(options, game.options)
        self.seats = range(players)
        self.viewers = [*self.seats, None]
        self.rng = Random(seed)
        self.seating = Seating(
            tuple(sorted(game.colours, key=lambda _: self.rng.random()))[:players]
        )
        self.seed = seed.to_bytes(SEED_BYTES, "big")
        self.match, self.happenings = self.deal()
        self.log = []

    def deal(self):
        return self.game.deal(self.options, self.seating, self.seed)

    def steps(self):
        """Yields each (seat, action) just before it is played. An expiry has no seat."""
        while not isinstance(wait := self.match.waiting(), Outcome):
            assert len(self.log) < MAX_STEPS, "the match does not end"
            step = self._choose(wait)
            yield step
            self.happenings = advance(self.match, *step)
            self.log.append(step)

    def _choose(self, wait):
        able = [seat for seat in self.seats if self.match.legal(seat)]
        seat = self._pick(able) if able and self.rng.random() < 0.3 else wait.mover
        return seat, Expire() if seat is None else self._pick(self.match.legal(seat))

    def _pick(self, choices):
        # Of all its methods, Python only promises that `random()` stays the same.
        return choices[int(self.rng.random() * len(choices))]


def known_to(match, viewer):
    """All that the server can learn from the engine for one viewer's frame, as bytes."""
    legal = () if viewer is None else match.legal(viewer)
    return msgspec.json.encode([match.view(viewer), legal, match.waiting(), match.rounds()])


def everything(match, seats):
    return [msgspec.json.encode(match.face_up()), *(known_to(match, seat) for seat in seats)]


def play_matches(game, options, players, matches, seed):
    """The series between bots that `tablee simulate` would play."""
    return (play_numbered(game, options, players, seed, number) for number in range(matches))
