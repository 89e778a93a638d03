"""Seeded bad input: values of the wrong kind, and right ones bent out of shape."""

import json
import os

SEED = int(os.environ.get("TABLEE_TEST_SEED", 0))
"""Set it to try other input."""
UNSHOWABLE = ["\ud800", "a\udfffb", "\x00", "a\x00b"]
"""Text that no database can keep."""
_TEXTS = [
    *UNSHOWABLE,
    *("", " ", "\n", "\u200b", "\u202e", "é" * 300, "x" * 3000, "e" + "\u0301" * 100, "\uffff"),
    *(
        "{0}",
        "{detail}",
        "%s",
        "%",
        "_",
        "'",
        '"',
        "\\",
        "..",
        "<b>",
        "ß",
        "İ",
        "٣",
        "²",
        "0",
        "-1",
    ),
    *("9" * 30, "NaN", "null", "0000-00-00", "9999-12-31", "0001-01-01", "1-1", "1.zz"),
]
_NUMBERS = [0, 1, -1, 2, 7, 2**31, 2**63, -(2**63) - 1, 10**40, 0.5, 1e308, -1e308]
_OTHERS = [None, True, False, float("nan"), float("inf"), [], {}]


def any_text(rng):
    return rng.choice(_TEXTS)


def any_value(rng):
    roll = rng.random()
    if roll < 0.1:
        return [any_value(rng) for _ in range(rng.randint(1, 3))]
    if roll < 0.2:
        return {any_text(rng): any_value(rng)}
    return rng.choice(rng.choice([_TEXTS, _NUMBERS, _OTHERS]))


def bent(rng, value):
    """A copy with one part, at any depth, replaced, removed or added."""
    if isinstance(value, dict) and value and rng.random() < 0.95:
        key, roll = rng.choice(list(value)), rng.random()
        if roll < 0.1:
            return {name: each for name, each in value.items() if name != key}
        return value | ({any_text(rng): 1} if roll < 0.2 else {key: bent(rng, value[key])})
    if isinstance(value, list) and value and rng.random() < 0.7:
        return [*value[:-1], bent(rng, value[-1])]
    if isinstance(value, str | int) and rng.random() < 0.6:
        return rng.choice(_TEXTS if isinstance(value, str) else _NUMBERS)
    return any_value(rng)


def mangled(rng, value):
    """Its JSON, damaged as text."""
    text = json.dumps(value)
    at = rng.randrange(len(text))
    return rng.choice(
        [
            text[:at],
            text[:at] + rng.choice('{}[]",:\\\x00é') + text[at + 1 :],
            text + text,
            "\ufeff" + text,
            "[" * 4000,
            text[:-1] + ', "options": ' + "[" * 1500 + "]" * 1500 + "}",
            text[:-1] + ', "options": {"a": ' + "[" * 300 + "]" * 300 + "}}",
            text[:-1] + ', "seen": ' + "9" * 5000 + "}",
        ]
    )
