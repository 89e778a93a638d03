import pytest

from app.web.languages import catalogue
from engine import games
from tests.support.console import everything


@pytest.mark.parametrize("game", games.EDITIONS, ids=lambda game: game.name)
async def test_a_lesson_needs_no_token_stores_nothing_and_has_words_for_every_step(
    tables, web, game
):
    before = everything(tables)
    states = (await web.http.get(f"/api/lessons/{game.name}")).json()["states"]
    assert everything(tables) == before

    asked = [state for state in states if state["step"]]
    assert [state["step"] for state in asked] == [step.name for step in game.lesson.steps]
    assert all(state["action"] in [*state["legal"], {"kind": "expire"}] for state in asked)
    assert (states[-1]["timer"], states[-1]["winners"]) == (None, [0])

    needed = {"lesson.end"} | {f"lesson.{step.name}.ask" for step in game.lesson.steps}
    needed |= {f"lesson.{step.name}.done" for step in game.lesson.steps if step.then}
    assert {key for key in catalogue(game.name, "en") if key.startswith("lesson.")} == needed


def test_an_unknown_game_has_no_lesson(server):
    assert server.http.get("/api/lessons/chess").json()["code"] == "unknown_game"
