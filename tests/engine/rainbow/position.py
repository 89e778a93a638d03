"""Sets up a Rainbow position in a few lines, and plays on from it."""

from collections import deque
from contextlib import contextmanager

import pytest

from engine.game import Seating
from engine.rainbow import GAME, turns
from engine.rainbow.actions import Honest
from engine.rainbow.cards import COLOURS, WHITE_CARDS, ColourCard, RainbowOptions
from engine.rainbow.state import Player
from engine.refusal import Refusal

VIOLET, INDIGO, BLUE, GREEN, YELLOW, ORANGE, RED = range(7)
"""Where each colour lies in a `Position`, until something moves it."""
FILLER = "green 1, green 1, green 1"


def card(text):
    """From "red 2", "red 2 clover" or "white sun"."""
    match text.split():
        case ["white", face]:
            return next(each for each in WHITE_CARDS if each.face == face)
        case [colour, gold, *power]:
            return ColourCard(colour, int(gold), *power)


def cards(text):
    return tuple(card(each) for each in text.split(",") if each)


def dealt(players=2, first=0, seed=0, **options):
    seating = Seating(GAME.colours[:players], first)
    return GAME.deal(RainbowOptions(**options), seating, seed.to_bytes(32, "big"))


class Position:
    """Seat 0 has just turned up its first card. Piles are listed top first, stacks top last."""

    def __init__(self, *piles, won=None, whites=None, totals=None, **options):
        piles = piles if len(piles) > 1 else (*piles, FILLER)
        self.match, _ = dealt(len(piles), **options)
        self.state = state = self.match.state
        state.line = list(COLOURS)
        state.totals = totals or state.totals
        state.players = [
            Player(
                deque(cards(pile)),
                cards((won or {}).get(seat, "")),
                cards((whites or {}).get(seat, "")),
            )
            for seat, pile in enumerate(piles)
        ]
        self.events = turns.begin_turn(state, 0)

    @property
    def view(self):
        return self.match.public()

    @property
    def wait(self):
        return self.match.waiting()

    def play(self, seat, kind, *fields):
        self.events = self.match.apply(seat, kind(self.view.turn, *fields))
        return self

    def expire(self):
        self.events = self.match.expire()
        return self

    def guess(self, place):
        """An honest guess by the player whose turn it is, through to the end of its reveal."""
        return self.play(self.view.active, Honest, place).expire()

    def kinds(self, seat):
        return {type(action) for action in self.match.legal(seat)}

    def won(self, seat):
        return self.view.seats[seat].won

    def pile(self, seat):
        return self.match.face_up().piles[seat]

    @contextmanager
    def refused(self, why):
        before = self.view, self.wait, self.match.face_up()
        with pytest.raises(Refusal) as refusal:
            yield
        assert refusal.value.reason is why
        assert (self.view, self.wait, self.match.face_up()) == before
