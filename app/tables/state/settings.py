"""Checking a table's choice of game, and that game's options."""

import msgspec

from app.tables.reasons import Why
from engine import games
from engine.game import AnyGame
from engine.refusal import Refusal


def game_named(name: str) -> AnyGame:
    game = games.find(name)
    if game is None:
        raise Refusal(Why.UNKNOWN_GAME, games=", ".join(games.names()))
    return game


def checked_options(game: AnyGame, given: dict[str, object]) -> dict[str, object]:
    """All of a game's options, with defaults filled in. Refused if no table could play them."""
    try:
        options = msgspec.convert(given, game.options)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(Why.BAD_OPTIONS, detail=str(error)) from None
    game.check(options, game.players[0])
    filled: dict[str, object] = msgspec.json.decode(msgspec.json.encode(options))
    return filled
