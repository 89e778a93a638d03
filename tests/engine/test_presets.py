"""The lobby's presets, whose lengths `scripts/preset_lengths.py` writes."""

import json

import msgspec
import pytest

from app.resources import STATIC
from app.web.languages import catalogue
from engine import games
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
