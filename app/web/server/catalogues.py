"""Translations. A language exists once `static/shell/` has a catalogue for it."""

import json
from pathlib import PurePosixPath

FALLBACK = "en"


def languages_of(files: dict[str, bytes]) -> list[str]:
    paths = (PurePosixPath(name) for name in files)
    return [path.stem for path in paths if str(path) == f"shell/{path.stem}.json"]


def completed(files: dict[str, bytes]) -> dict[str, bytes]:
    """Every folder's catalogue in every language, with English wherever it has no text."""
    suffix = f"/{FALLBACK}.json"
    folders = [name.removesuffix(suffix) for name in files if name.endswith(suffix)]
    whole = {}
    for language in languages_of(files):
        for folder in folders:
            name = f"{folder}/{language}.json"
            english = _read(files, folder + suffix)
            if folder == "shell" and language != FALLBACK:
                english["language"] = language  # Or it would be offered as a second English.
            texts = _overlay(english, _read(files, name))
            whole[name] = json.dumps(texts, ensure_ascii=False).encode()
    return whole


def _read(files: dict[str, bytes], name: str) -> dict[str, object]:
    try:
        return dict(json.loads(files.get(name, b"{}")))
    except (TypeError, ValueError) as error:
        raise ValueError(f"static/{name} must be a JSON object in UTF-8: {error}") from None


def _overlay(english: object, translated: object) -> object:
    if isinstance(english, dict) and isinstance(translated, dict):
        return english | {key: _overlay(english.get(key), each) for key, each in translated.items()}
    # Translation tools leave an empty text where there is none yet.
    return translated or english
