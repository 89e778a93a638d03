"""Choosing a visitor's language, and the few words that the server itself puts on a page."""

import json
import re
from functools import cache

from app.resources import STATIC

LANGUAGES = ("en", "fr")

_CHOICE = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")


def weights(header: str) -> dict[str, float]:
    """The choices of an Accept-Language or Accept-Encoding header, less any that are garbled."""
    choices = (_CHOICE.fullmatch(part) for part in header.lower().split(","))
    return {choice[1]: float(choice[2] or 1) for choice in choices if choice}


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

    gather("", json.loads((STATIC / folder / f"{language}.json").read_bytes()))
    return texts
