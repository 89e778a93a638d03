import re
from string import Formatter
from typing import get_args

import pytest

from app.resources import STATIC
from app.storage.rows import Away, Ending, NewsCode, Reaction, Status
from app.tables.reasons import Cause, Why
from app.tables.state.timing import Pace
from app.web.languages import LANGUAGES, catalogue
from engine import games
from engine.game import Level

FOLDERS = sorted(path.parent.name for path in STATIC.glob("*/en.json"))
each_game = pytest.mark.parametrize("game", games.EDITIONS, ids=lambda game: game.name)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def missing(folder, keys):
    """The keys that have neither a text nor a group of texts."""
    known = catalogue(folder, "en")
    return [key for key in keys if not any(f"{each}.".startswith(f"{key}.") for each in known)]


def test_the_shell_and_every_game_have_a_catalogue():
    assert {"shell", *games.names()} <= set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_language_has_the_same_keys_and_placeholders(folder):
    english, *others = (
        {key: placeholders(text) for key, text in catalogue(folder, language).items()}
        for language in LANGUAGES
    )
    assert others == [english] * (len(LANGUAGES) - 1)


@pytest.mark.parametrize("folder", FOLDERS)
def test_french_punctuation_cannot_wrap_away_from_its_word(folder):
    loose = re.compile(r"[ \w][!?;:](\s|$)| »|« ")
    assert [text for text in catalogue(folder, "fr").values() if loose.search(text)] == []


def test_the_shell_words_every_refusal():
    assert missing("shell", [f"refusal.{why.code}" for why in Why]) == []
    assert missing("shell", [f"cause.{cause.name.lower()}" for cause in Cause]) == []


def test_the_shell_asks_only_for_values_that_a_refusal_carries():
    for why in Why:
        # The page turns the seat of whoever won a race into their name.
        carried = placeholders(why.value) | ({"name"} if why is Why.BEATEN else set())
        assert placeholders(catalogue("shell", "en").get(f"refusal.{why.code}", "")) <= carried


@pytest.mark.parametrize(
    ("group", "codes"),
    [
        ("news", NewsCode),
        ("away", Away),
        ("ending", Ending),
        ("reaction", Reaction),
        ("status", Status),
        ("pace", Pace),
        ("level", Level),
        ("bot", Level),
    ],
)
def test_the_shell_words_every_code_that_the_server_sends(group, codes):
    assert missing("shell", [f"{group}.{code}" for code in get_args(codes)]) == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_catalogue_has_every_text_that_its_scripts_name(folder):
    scripts = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob(f"{folder}/**/*.js"))
    code = re.sub(r"/\*\*.*?\*/", "", scripts, flags=re.DOTALL)
    named = re.findall(r'\bt\("([\w.]+)"', code)
    assert named
    assert missing(folder, named) == []


@each_game
def test_a_game_words_its_box_its_actions_its_events_its_refusals_and_its_options(game):
    keys = ["name", "tagline", "players", "length"]
    keys += [f"action.{action.__struct_config__.tag}" for action in get_args(game.actions)]
    keys += [f"event.{event.__struct_config__.tag}" for event in get_args(game.events)]
    keys += [f"refusal.{reason.code}" for reason in game.reasons]
    keys += [f"option.{option}.label" for option in game.options.__struct_fields__]
    assert missing(game.name, keys) == []


@each_game
def test_every_seat_colour_has_a_name(game):
    assert missing("shell", [f"colour.{colour}" for colour in game.colours]) == []
