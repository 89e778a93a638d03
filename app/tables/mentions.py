"""Finding a name within a text, however either was typed."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from app.storage.queries.names import BLANK
from app.tables.text import characters, searchable

# Scripts that put no space between a name and the next word have no edge to look for.
_LETTER = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}ー]]"
# A hyphen between two letters makes one name of two words, so Marie is not in Marie-Claire.
_START = rf"(?:(?<!{_LETTER}-?)|(?!{_LETTER}))"
_END = rf"(?:(?<!{_LETTER})|(?!-?{_LETTER}))"
_HYPHENS = frozenset("-‐‑–")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")


def bare(name: str) -> str:
    """A name as it is searched, without the emoji and punctuation that decorate it."""
    return " ".join(_WORD.findall(searchable(name))) or searchable(name)


class Mentions:
    """These names as whole words, in any case, with or without their accents and decorations.

    A name does not count where it is only a part of one of the `others`.
    """

    def __init__(self, names: Iterable[str], others: Iterable[str] = ()) -> None:
        own = _forms(names)
        ways = (
            "[ -]+".join(map(regex.escape, name.split()))
            + _END
            + ("" if name in own else "(*SKIP)(*FAIL)")
            for name in sorted(own | _forms(others), key=lambda name: (-len(name), name))
        )
        self._pattern = regex.compile(rf"{_START}(?:{'|'.join(ways) or '(?!)'})", regex.V1)

    def within(self, text: str) -> bool:
        return self._pattern.search("".join(map(_plain_character, characters(text)))) is not None

    def blanked(self, text: str) -> str:
        typed = characters(text)
        plain = [_plain_character(each) for each in typed]
        origin = [n for n, each in enumerate(plain) for _ in each]
        for found in reversed(list(self._pattern.finditer("".join(plain)))):
            typed[origin[found.start()] : origin[found.end() - 1] + 1] = [BLANK]
        return "".join(typed)


def _forms(names: Iterable[str]) -> set[str]:
    return {form for name in names for form in (searchable(name), bare(name)) if form.strip()}


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    if character in _HYPHENS:
        return "-"
    return " " if character.isspace() else searchable(character)
