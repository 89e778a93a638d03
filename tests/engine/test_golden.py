"""One recorded match per game, so that a change of rules shows as a diff.

A change that alters the actions or the scores would break stored matches: it needs a new rules
version. To record the files again: `REWRITE_GOLDEN=1 pytest tests/engine/test_golden.py`.
"""

import os
from pathlib import Path

import msgspec
import pytest

from engine.game import Secret
from engine.games import EDITIONS
from tests.engine.playthrough import Playthrough, kit_of


def spelt(struct):
    fields = msgspec.to_builtins(struct)
    words = [fields.pop("kind")] if "kind" in fields else []
    words += [f"{name}={msgspec.json.encode(value).decode()}" for name, value in fields.items()]
    return " ".join(words).replace('"', "")


def told(happenings):
    for each in happenings:
        if isinstance(each, Secret):
            yield f"    {spelt(each.outside)}"
            yield f"      to seats {list(each.seats)}: {spelt(each.inside)}"
        else:
            yield f"    {spelt(each)}"


def transcript(play):
    yield f"{play.game.name}, rules version {play.game.rules_version}: {spelt(play.options)}"
    yield f"{spelt(play.seating)} seed={play.seed.hex()}"
    yield f"dealt: {spelt(play.match.face_up())}"
    for seat, action in play.steps():
        yield from told(play.happenings)
        wait = play.match.waiting()
        who = "time is up" if seat is None else f"seat {seat}: {spelt(action)}"
        yield f"[{wait.name} {wait.id}, {wait.share:.2g} × {wait.setting}] {who}"
    yield from told(play.happenings)
    yield f"view: {spelt(play.match.public())}"
    yield f"scores={[list(scores) for scores in play.match.rounds()]} {spelt(play.match.waiting())}"


@pytest.mark.parametrize("game", EDITIONS, ids=lambda game: game.name)
def test_the_recorded_match_plays_as_it_did(game):
    golden = Path(__file__).parent / game.name / f"golden-{game.rules_version}.txt"
    lines = list(transcript(Playthrough(game, *kit_of(game).GOLDEN, seed=1)))
    if os.environ.get("REWRITE_GOLDEN"):
        golden.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == golden.read_text(encoding="utf-8").splitlines()
