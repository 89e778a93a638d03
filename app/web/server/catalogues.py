"""Translations. A language exists once `static/shell/` has a catalogue for it."""

import json
from pathlib import PurePosixPath

FALLBACK = "en"


def languages_of(files: dict[str, bytes]) -> list[str]:
    paths = (PurePosixPath(name) for name in files)
    return [path.stem for path in paths if str(path) == f"shell/{path.stem}.json"]


def completed(files: dict[str, bytes]) -> dict[str, bytes]:
    """Every folder's catalogue in every language, with English wherever it has no text.

    The shell's also gets each game's name, as `game_names.<folder>`, so that a page can list the
    games without loading them.
    """
    suffix = f"/{FALLBACK}.json"
    folders = [name.removesuffix(suffix) for name in files if name.endswith(suffix)]
    games = [folder for folder in folders if f"{folder}/game.css" in files]
    whole = {}
    for language in languages_of(files):
        texts = {folder: _translated(files, folder, language) for folder in folders}
        if games:
            texts["shell"]["game_names"] = {game: texts[game].get("name", game) for game in games}
        for folder, each in texts.items():
            whole[f"{folder}/{language}.json"] = json.dumps(each, ensure_ascii=False).encode()
    return whole


def _translated(files: dict[str, bytes], folder: str, language: str) -> dict[str, object]:
    english = _read(files, f"{folder}/{FALLBACK}.json")
    if folder == "shell" and language != FALLBACK:
        english["language"] = language  # Or it would be offered as a second English.
    return _overlay(english, _read(files, f"{folder}/{language}.json"))


def _read(files: dict[str, bytes], name: str) -> dict[str, object]:
    try:
        return dict(json.loads(files.get(name, b"{}")))
    except (TypeError, ValueError) as error:
        raise ValueError(f"static/{name} must be a JSON object in UTF-8: {error}") from None


def _overlay(english: dict[str, object], translated: dict[str, object]) -> dict[str, object]:
    texts = dict(english)
    for key, entry in translated.items():
        original = english.get(key)
        if isinstance(original, dict) and isinstance(entry, dict):
            texts[key] = _overlay(original, entry)
        elif entry:  # Translation tools leave an empty text where there is none yet.
            texts[key] = entry
    return texts
