"""Choosing a visitor's language, and looking up the texts that the server puts in its pages."""

import json
from functools import cache

from app.web.headers import weights
from app.web.server.assets import FILES
from app.web.server.catalogues import FALLBACK, languages_of

LANGUAGES = languages_of(FILES)


def preferred_language(accept_language: str) -> str:
    """Picks the best language that we have. A tag such as `pt-BR` falls back to `pt`."""
    known = {language.lower(): language for language in LANGUAGES}
    offered = [
        (weight, language)
        for tag, weight in weights(accept_language).items()
        if weight and (language := known.get(tag) or known.get(tag.partition("-")[0]))
    ]
    return max(offered, key=lambda pair: pair[0], default=(1, FALLBACK))[1]


@cache
def catalogue(folder: str, language: str) -> dict[str, str]:
    """The texts of static/<folder>/<language>.json, by dotted key."""
    return flatten(json.loads(FILES[f"{folder}/{language}.json"]))


def flatten(group: dict[str, object], prefix: str = "") -> dict[str, str]:
    texts: dict[str, str] = {}
    for name, entry in group.items():
        key = prefix + name
        texts |= flatten(entry, f"{key}.") if isinstance(entry, dict) else {key: str(entry)}
    return texts
