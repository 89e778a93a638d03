"""Choosing a visitor's language, and the few words that the server itself puts on a page."""

import json
from functools import cache

from app.web.headers import weights
from app.web.server.assets import FILES

LANGUAGES = ("en", "fr")


def preferred_language(accept_language: str) -> str:
    offered = [
        (weight, language)
        for tag, weight in weights(accept_language).items()
        if weight and (language := tag.partition("-")[0]) in LANGUAGES
    ]
    return max(offered, key=lambda pair: pair[0], default=(1, LANGUAGES[0]))[1]


@cache
def catalogue(folder: str, language: str) -> dict[str, str]:
    """The texts of static/<folder>/<language>.json, by dotted key."""
    texts: dict[str, str] = {}

    def gather(key: str, entry: object) -> None:
        if isinstance(entry, dict):
            for name, inner in entry.items():
                gather(f"{key}.{name}" if key else name, inner)
        else:
            texts[key] = str(entry)

    gather("", json.loads(FILES[f"{folder}/{language}.json"]))
    return texts
