"""Saying no, with a reason that a program can match and a page can translate."""

from enum import Enum

_LONGEST_QUOTE = 200


class Reason(Enum):
    """Base of each list of reasons. A member's name is its code, its value an English sentence.

    The sentence may hold `{placeholders}`, filled from the refusal's values.
    """

    # Members are singletons, and Enum's own hash, written in Python, is slow in every view.
    __hash__ = object.__hash__

    @property
    def code(self) -> str:
        return self.name.lower()


class Refusal(Exception):
    """Something was asked that cannot be done, and nothing has changed."""

    def __init__(self, reason: Reason, /, **values: int | str) -> None:
        for name, value in values.items():
            if isinstance(value, str) and "{" + name in reason.value:
                # The sentence may quote what was sent, at any length, lone surrogates and all.
                values[name] = value[:_LONGEST_QUOTE].encode(errors="replace").decode()
        super().__init__(reason.value.format(**values))
        self.reason = reason
        self.values = values

    @property
    def code(self) -> str:
        return self.reason.code

    @property
    def message(self) -> str:
        return str(self)
