"""What one step of a table did: first to be committed, and only then to be told."""

from collections.abc import Sequence

from msgspec import Struct

from app.storage.rows import ChatRow, Write
from app.tables.line import Line
from engine.game import Happening
from engine.refusal import Refusal


class Change(Struct):
    writes: list[Write] = []
    table: bool = False
    """Seats, settings or presence may differ."""
    dealt: bool = False
    moved: bool = False
    happenings: Sequence[Happening] = ()
    stand_in: int | None = None
    chat: list[ChatRow] = []
    greeted: Line | None = None
    dismissed: list[tuple[Line, Refusal]] = []
