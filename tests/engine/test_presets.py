"""The lobby's presets, whose lengths `scripts/preset_lengths.py` writes."""

import json
from itertools import groupby
from random import Random

import msgspec
import pytest

from app.resources import STATIC
from app.web.languages import catalogue
from engine import games
from engine.simulate import play_match
from scripts.preset_lengths import minutes

PRESETS = [
    pytest.param(games.find(path.parent.name), name, preset, id=f"{path.parent.name}-{name}")
    for path in sorted(STATIC.glob("*/presets.json"))
    for name, preset in json.loads(path.read_bytes()).items()
]


@pytest.mark.parametrize(("game", "name", "preset"), PRESETS)
def test_a_preset_suits_every_table_and_lasts_as_long_as_it_says(game, name, preset):
    assert {f"preset.{name}.name", f"preset.{name}.help"} <= set(catalogue(game.name, "en"))
    for players in game.players:
        game.check(msgspec.convert(preset["options"], game.options), players)
    for pace, measured in minutes(game, preset["options"], players=2).items():
        said = dict(zip(game.players, preset["minutes"][pace], strict=True))
        assert said[2] == pytest.approx(measured, abs=1)


@pytest.mark.parametrize("name", ["quick", "little"])
def test_a_short_rainbow_rarely_leaves_one_of_six_players_without_a_turn(name):
    game = games.find("rainbow")
    preset = json.loads((STATIC / "rainbow/presets.json").read_bytes())[name]
    options, rounds = msgspec.convert(preset["options"], game.options), []
    for seed in range(40):
        waits = []
        play_match(game, options, ["normal"] * 6, 0, Random(seed), waits.append)
        for between_rounds, each in groupby(waits, lambda wait: wait.name == "round"):
            rounds += [] if between_rounds else [{wait.active for wait in each}]
    assert sum(len(played) < 6 for played in rounds) < len(rounds) / 20
