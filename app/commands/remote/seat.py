"""Shows a bot the states of a live table, in the types that `tablee simulate` gives it."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, get_type_hints

import msgspec
import typer
from msgspec import Struct

from engine import games
from engine.chance import SEED_BYTES
from engine.game import Action, AnyBot, AnyGame, Options, Seating, View
from engine.simulate import Player, best_choice, new_bot


class Stop(Exception):
    """Why the program cannot go on, as one line for its user."""


class Timer(Struct):
    id: int
    mover: int | None
    skippable: bool


class Table(Struct):
    game: str
    options: dict[str, Any]


class Result(Struct):
    ending: str
    winners: list[int]


class State(Struct):
    """The parts of a `state` frame that a bot needs."""

    status: str
    you: int | None
    table: Table
    match: str | None = None
    version: int = 0
    view: Any = None
    events: list[Any] = []
    legal: list[Any] = []
    scores: list[int] = []
    timer: Timer | None = None
    paused: str | None = None
    result: Result | None = None


def view_type(game: AnyGame, options: Options, players: int) -> Any:
    """Read from the annotations of the game's match, so that a game need not list it twice."""
    match, _ = game.deal(options, Seating(game.colours[:players]), bytes(SEED_BYTES))
    public, private = (get_type_hints(each)["return"] for each in (match.public, match.private))
    return View[public, private]  # type: ignore[valid-type]


class Seat:
    """One bot, for one unbroken run of a match's states."""

    _state: State

    def __init__(self, player: Player, state: State) -> None:
        game = games.find(state.table.game)
        if game is None:
            raise Stop(f"This Tablée does not know the game {state.table.game!r}. Upgrade it.")
        assert state.you is not None
        if isinstance(player, str) and player != "random":
            player = game.nearest_level(player)
        with _reading():
            options = msgspec.convert(state.table.options, game.options)
        self._game, self._view_type = game, view_type(game, options, len(state.scores))
        with _running_the_bot():
            self._bot: AnyBot = new_bot(game, player, options, state.you, Random())
        self._observe(state)

    def follow(self, state: State) -> bool:
        """Takes the next state. Returns False if it is another match's, or moves were missed."""
        last = self._state
        if (state.match, state.you) != (last.match, last.you):
            return False
        if state.version == last.version:
            self._state = state
        elif state.version == last.version + 1 and state.events:
            self._observe(state)
        return self._state is state

    def _observe(self, state: State) -> None:
        self._state = state
        with _reading():
            self._view = msgspec.convert(state.view, self._view_type)
            events = [msgspec.convert(event, self._game.events) for event in state.events]
        with _running_the_bot():
            self._bot.observe(self._view, events)

    def choose(self) -> Action | None:
        state, name = self._state, type(self._bot).__name__
        with _reading():
            legal = tuple(msgspec.convert(action, self._game.actions) for action in state.legal)
        mover = state.timer is not None and state.timer.mover == state.you
        with _running_the_bot():
            action = best_choice(self._bot, self._view, legal, mover=mover) if legal else None
        if action is None and mover:
            raise Stop(f"{name} had to move, and did not.")
        if action is not None and action not in legal:
            raise Stop(f"{name} chose {action!r}, which is not legal.")
        return action


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise Stop(f"The server runs another version of Tablée: {error}.") from None


@contextmanager
def _running_the_bot() -> Iterator[None]:
    try:
        yield
    except typer.BadParameter:
        raise
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"in {place.name}, at line {place.lineno} of {place.filename}"
        raise Stop(f"The bot raised {error!r} {where}.") from None
