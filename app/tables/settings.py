"""Checking a table's choice of game, and that game's options."""

from contextlib import suppress

import msgspec

from app.tables.reasons import Why
from engine import games
from engine.game import AnyGame, Options
from engine.refusal import Refusal


def game_named(name: str) -> AnyGame:
    game = games.find(name)
    if game is None:
        raise Refusal(Why.UNKNOWN_GAME, games=", ".join(games.names()))
    return game


def checked_options(game: AnyGame, given: dict[str, object]) -> dict[str, object]:
    """Returns the options with defaults filled in. Refuses those that no table could play."""
    try:
        options = msgspec.convert(given, game.options)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(Why.BAD_OPTIONS, detail=str(error)) from None
    _check_some_table(game, options)
    filled: dict[str, object] = msgspec.json.decode(msgspec.json.encode(options))
    return filled


def _check_some_table(game: AnyGame, options: Options) -> None:
    """Accept options that work for any number of players, since a deck can grow with the table."""
    for players in game.players[1:]:
        with suppress(Refusal):
            return game.check(options, players)
    return game.check(options, game.players[0])
