"""Finding a name within a text, however either was typed."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from app.storage.queries.names import BLANK
from app.tables.text import characters, searchable

# Scripts that put no space between a name and the next word have no edge to look for.
_LETTER = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}ー]]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"


class Mentions:
    """These names as whole words, in any case, with or without their accents."""

    def __init__(self, names: Iterable[str]) -> None:
        longest_first = sorted(map(searchable, names), key=len, reverse=True)
        ways = (" +".join(map(regex.escape, name.split())) for name in longest_first)
        either = "|".join(filter(None, ways)) or "(?!)"
        self._pattern = regex.compile(rf"{_EDGE}(?:{either}){_EDGE}", regex.V1)

    def within(self, text: str) -> bool:
        return self._pattern.search(searchable(text)) is not None

    def blanked(self, text: str) -> str:
        typed = characters(text)
        plain = [_plain_character(each) for each in typed]
        origin = [n for n, each in enumerate(plain) for _ in each]
        for found in reversed(list(self._pattern.finditer("".join(plain)))):
            typed[origin[found.start()] : origin[found.end() - 1] + 1] = [BLANK]
        return "".join(typed)


@lru_cache(maxsize=4096)
def _plain_character(character: str) -> str:
    return " " if character.isspace() else searchable(character)
