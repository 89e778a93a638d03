"""What a check reports."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "warning", "problem"]
    """A server starts in spite of a warning, and never with a problem."""
    text: str
    """One line for the operator. A warning or a problem says what to do."""
