"""A match is its game, rules version, options, seating, seed and log. Replaying gives the state."""

from collections.abc import Iterable, Sequence
from functools import cache

import msgspec

from engine.game import Action, AnyGame, AnyMatch, Expire, Happening, Options, Seating, advance


@cache
def _decoder(game: AnyGame) -> msgspec.json.Decoder[Action]:
    return msgspec.json.Decoder(game.actions)


def read_action(game: AnyGame, text: str | bytes | msgspec.Raw) -> Action:
    """A player's action from its JSON. Raises `msgspec.DecodeError` if it is not one."""
    return _decoder(game).decode(text)


def advance_logged(
    game: AnyGame, match: AnyMatch, seat: int | None, text: str
) -> Sequence[Happening]:
    """Take one step of a log, whose action is JSON. Raises a `Refusal` if it is illegal."""
    return advance(match, seat, Expire() if seat is None else read_action(game, text))


def replay(
    game: AnyGame,
    options: Options,
    seating: Seating,
    seed: bytes,
    log: Iterable[tuple[int | None, str]],
) -> AnyMatch:
    """Play a whole log of (seat, action as JSON) again."""
    match, _ = game.deal(options, seating, seed)
    for seat, text in log:
        advance_logged(game, match, seat, text)
    return match
