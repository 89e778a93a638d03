"""Loads a player's own bot from `package.module:name`."""

import inspect
import pkgutil
import sys
from pathlib import Path
from random import Random
from typing import Any

import typer

from engine.game import AnyBot, Bot, Level, Options
from engine.simulate import Player


def player_named(name: str, levels: tuple[Level, ...], param_hint: str) -> Player:
    """One of the levels, `random`, or somebody's own bot."""
    known: dict[str, Player] = {level: level for level in levels} | {"random": "random"}
    if name not in known and ":" not in name:
        problem = f"{name!r} is not one of: {', '.join(known)}, package.module:name."
        raise typer.BadParameter(problem, param_hint=param_hint)
    return known.get(name) or OwnBot(name, param_hint)


class OwnBot:
    """`name` is a callable that makes a `Bot`, given (level, options, seat, random) or nothing."""

    def __init__(self, name: str, param_hint: str) -> None:
        self._name, self._param_hint = name, param_hint
        # A console script, unlike `python -m`, does not look in the current folder.
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.insert(0, folder)
        try:
            self._make = make = pkgutil.resolve_name(name)
        except (ImportError, AttributeError, SyntaxError, ValueError) as error:
            raise self._bad(f"cannot be loaded: {error}") from None
        self._takes_arguments = _accepts(make, 4)
        if not (self._takes_arguments or _accepts(make, 0)):
            raise self._bad("must be callable with (level, options, seat, random), or with ()")
        if inspect.isabstract(make):
            raise self._bad("needs a method choose(view, legal)")

    def __call__(self, level: Level, options: Options, seat: int, random: Random) -> AnyBot:
        bot = self._make(level, options, seat, random) if self._takes_arguments else self._make()
        if not isinstance(bot, Bot):
            raise self._bad(f"must make an engine.game.Bot, not a {type(bot).__name__}")
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads it again by its name, so it need not be picklable itself."""
        return OwnBot, (self._name, self._param_hint)

    def _bad(self, problem: str) -> typer.BadParameter:
        return typer.BadParameter(f"{self._name!r} {problem}.", param_hint=self._param_hint)


def _accepts(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True
