"""Loads a player's own bot for `tablee simulate`, from `package.module:name`."""

import inspect
import pkgutil
import sys
from pathlib import Path
from random import Random
from typing import Any

import typer

from engine.game import AnyBot, Bot, BotFactory, Level, Options


def load_bot(name: str) -> BotFactory[Any]:
    """`name` is a callable that makes a `Bot`, given (level, options, seat, random) or nothing."""
    # A console script, unlike `python -m`, does not look in the current folder.
    sys.path.insert(0, str(Path.cwd()))
    try:
        make = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise _bad(f"{name!r} cannot be loaded: {error}.") from None
    takes_arguments = _accepts(make, 4)
    if not (takes_arguments or _accepts(make, 0)):
        raise _bad(f"{name!r} must be callable with (level, options, seat, random), or with ().")
    if inspect.isabstract(make):
        raise _bad(f"{name!r} needs a method choose(view, legal).")

    def factory(level: Level, options: Options, seat: int, random: Random) -> AnyBot:
        bot = make(level, options, seat, random) if takes_arguments else make()
        if not isinstance(bot, Bot):
            raise _bad(f"{name!r} must make an engine.game.Bot, not a {type(bot).__name__}.")
        return bot

    return factory


def _accepts(function: Any, arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True


def _bad(problem: str) -> typer.BadParameter:
    return typer.BadParameter(problem, param_hint="--players")
