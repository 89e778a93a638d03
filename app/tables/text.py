"""Checks the text that people type. Valid text is stored as typed, without surrounding spaces."""

import unicodedata

import regex

from app.tables.reasons import Why
from engine.refusal import Refusal

MAX_NAME = 24
MAX_TITLE = 40
MAX_CHAT_LINE = 280
MAX_PASSWORD = 128

# The longest emoji have ten code points. A character with many more is a pile of stacked accents.
_MAX_CODE_POINTS = 16
# Control characters, lone surrogates, line breaks, and marks that reverse the direction of text.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")
_CHARACTER = regex.compile(r"\X")
_ACCENT = regex.compile(r"\p{Mn}")
# Letters that Unicode does not split into a base and an accent, and what people type instead.
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Each keyboard has its own apostrophe and its own dash, and phones swap them as one types.
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑‒–—−", "-"))
_ASCII_MARKS = str.maketrans("'-`", "   ")
_SEARCHED_AS = _PLAIN_LETTERS | _ASCII_MARKS


def checked_name(typed: str) -> str:
    return _checked(typed, MAX_NAME)


def checked_title(typed: str) -> str:
    """An empty title is allowed, and removes the table's title."""
    return _checked(typed, MAX_TITLE) if typed.strip() else ""


def checked_chat_line(typed: str) -> str:
    return _checked(typed, MAX_CHAT_LINE)


def checked_password(typed: str) -> str:
    """Keyboards differ in how they compose an accent, and phones add a space after a word."""
    return unicodedata.normalize("NFC", _checked(typed, MAX_PASSWORD))


def likeness(name: str) -> str:
    """Equal for names that differ only in case, spacing, invisible characters or kind of dash."""
    # Invisible characters are removed first. One between a letter and its accent would stop NFKC
    # from joining them.
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name).translate(_PLAIN_MARKS))
    return " ".join(visible.casefold().split())


def searchable(name: str) -> str:
    """A name's likeness without its accents, and with spaces for its apostrophes and dashes."""
    if name.isascii():
        # The same result in a fifth of the time, which counts when all the chat is searched.
        return " ".join(name.lower().split()).translate(_ASCII_MARKS)
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", likeness(name)))
    return bare.translate(_SEARCHED_AS)


def characters(text: str) -> list[str]:
    """Split text as a reader would: a letter with its accents, or a whole emoji, is one item."""
    return _CHARACTER.findall(text)


def _checked(typed: str, limit: int) -> str:
    text = typed.strip()
    if _FORBIDDEN.search(text):
        raise Refusal(Why.BAD_CHARACTER)
    seen = characters(text)
    if len(seen) > limit or any(len(each) > _MAX_CODE_POINTS for each in seen):
        raise Refusal(Why.TEXT_TOO_LONG, limit=limit)
    if not likeness(text):
        raise Refusal(Why.BLANK_TEXT)
    return text
