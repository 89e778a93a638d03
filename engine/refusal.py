"""Saying no, with a reason that a program can match and a page can translate."""

from enum import Enum


class Reason(Enum):
    """Base of each list of reasons. A member's name is its code, its value an English sentence.

    The sentence may hold `{placeholders}`, filled from the refusal's values.
    """

    @property
    def code(self) -> str:
        return self.name.lower()


class Refusal(Exception):
    """Something was asked that cannot be done, and nothing has changed."""

    def __init__(self, reason: Reason, **values: int | str) -> None:
        super().__init__(reason.value.format(**values))
        self.reason = reason
        self.values = values

    @property
    def code(self) -> str:
        return self.reason.code

    @property
    def message(self) -> str:
        return str(self)
