"""Simulates each preset in static/<game>/presets.json, and writes its length in minutes there.

Normal bots choose the moves. People are taken to spend `MOVE_MS` on each move that the table waits
for, `REACTION_MS` on each answer to a bluff, and `SCORES_MS` on a score sheet. Every other wait
runs its whole time.
"""

import json
import re
from random import Random
from statistics import mean

import msgspec

from app.resources import STATIC
from app.tables.timing import PACES, Timing
from engine import games
from engine.game import AnyGame, Wait
from engine.simulate import play_match

MATCHES = 100
MOVE_MS = 6000
REACTION_MS = 3000
SCORES_MS = 10_000


def length_ms(wait: Wait, timing: Timing) -> float:
    limit = timing.length_ms(wait)
    assert limit is not None
    if wait.mover is not None:
        return min(limit, MOVE_MS)
    if wait.setting == "round_ms":
        return min(limit, SCORES_MS)
    return min(limit, REACTION_MS) if wait.setting == "challenge_ms" else limit


def minutes(game: AnyGame, given: object, players: int) -> dict[str, float]:
    """The mean length of a match, at each pace."""
    options = msgspec.convert(given, game.options)
    game.check(options, players)
    played: list[list[Wait]] = [[] for _ in range(MATCHES)]
    for seed, waits in enumerate(played):
        play_match(game, options, ["normal"] * players, 0, Random(seed), waits.append)
    return {
        pace: mean(sum(length_ms(wait, timing) for wait in waits) for waits in played) / 60_000
        for pace, timing in PACES.items()
    }


def main() -> None:
    for path in STATIC.glob("*/presets.json"):
        game = games.find(path.parent.name)
        assert game
        presets = json.loads(path.read_text(encoding="utf-8"))
        for preset in presets.values():
            lengths = [minutes(game, preset["options"], n) for n in game.players]
            preset["minutes"] = {pace: [round(each[pace]) for each in lengths] for pace in PACES}
        text = json.dumps(presets, indent=2)
        lists_on_one_line = re.sub(r"\[[^]]*]", lambda it: json.dumps(json.loads(it[0])), text)
        path.write_text(lists_on_one_line + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
