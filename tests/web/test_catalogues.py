import json
import re
from string import Formatter
from typing import get_args

import pytest

from app.resources import STATIC
from app.storage.rows import Away, Ending, NewsCode, Reaction, Status
from app.tables.reasons import Cause, Why
from app.tables.timing import Pace
from app.web.languages import LANGUAGES, catalogue, flatten
from app.web.server.assets import read_files
from app.web.server.catalogues import completed, languages_of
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


def written(folder, language):
    """The placeholders of each text in the file itself, with no English filled in."""
    texts = flatten(json.loads((STATIC / folder / f"{language}.json").read_bytes()))
    return {key: placeholders(text) for key, text in texts.items()}


@pytest.mark.parametrize("folder", FOLDERS)
def test_french_has_the_same_keys_and_placeholders_as_english(folder):
    assert written(folder, "fr") == written(folder, "en")


@pytest.mark.parametrize("folder", FOLDERS)
def test_no_translation_has_a_key_or_a_placeholder_that_english_lacks(folder):
    english = written(folder, "en")
    for language in LANGUAGES:
        if (STATIC / folder / f"{language}.json").exists():
            for key, names in written(folder, language).items():
                # Other languages have other plural forms.
                counterpart = re.sub(r"\.(zero|two|few|many)$", ".other", key)
                assert names == english.get(key, english.get(counterpart)), f"{language}: {key}"


def test_a_language_is_added_by_its_files_and_falls_back_to_english(tmp_path):
    for name, text in {
        "shell/en.json": '{"language": "English", "a": {"b": "B", "c": "C"}, "d": "D"}',
        "shell/pt-BR.json": '\ufeff{"a": {"b": "Bê"}, "d": ""}',
        "game/en.json": '{"name": "Game"}',
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    files = read_files(tmp_path)

    assert languages_of(files) == ["en", "pt-BR"]
    shell = {"language": "pt-BR", "a": {"b": "Bê", "c": "C"}, "d": "D"}
    assert json.loads(files["shell/pt-BR.json"]) == shell
    assert json.loads(files["game/pt-BR.json"]) == {"name": "Game"}


@pytest.mark.parametrize("content", [b'{"a": "b",}', b'{"a": "\xe9"}', b"3"])
def test_a_broken_catalogue_is_named(content):
    with pytest.raises(ValueError, match=r"static/shell/it\.json"):
        completed({"shell/en.json": b"{}", "shell/it.json": content})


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
        ("news_you", NewsCode),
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
