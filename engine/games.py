"""The registry: every game, under every version of its rules that a stored match may need."""

from engine import arne, rainbow
from engine.game import AnyGame

EDITIONS: list[AnyGame] = [
    arne.GAME,
    rainbow.GAME,
]


def names() -> list[str]:
    return list(dict.fromkeys(game.name for game in EDITIONS))


def find(name: str, rules_version: int | None = None) -> AnyGame | None:
    """A game under these rules, or under its newest ones."""
    found = [g for g in EDITIONS if g.name == name and rules_version in (None, g.rules_version)]
    return max(found, key=lambda game: game.rules_version, default=None)
