"""The copy of a table that one step works on. It is either committed whole, or dropped."""

from app.storage.rows import Write
from app.tables.play.live_match import LiveMatch
from app.tables.reasons import Why
from app.tables.state.table_state import TableState
from engine.refusal import Refusal


class Draft:
    """A handler changes `table` and `match` freely. `writes` compares them with the originals."""

    def __init__(self, table: TableState, match: LiveMatch | None, now: float, date: int) -> None:
        self.now = now
        """A time for measuring durations, in milliseconds."""
        self.date = date
        """A date for storing, in Unix milliseconds."""
        self.saved_table = table
        """The table as it was before this step. Never change it."""
        self.changed_table: TableState | None = None
        """None until `table` is first used. Most moves never use it, and so copy nothing."""
        self.other_writes: list[Write] = []
        """Rows of other tables, which this step creates."""
        self._saved_match = match
        self.match = self._first_match = match.copy() if match else None

    @property
    def table(self) -> TableState:
        return self.changed_table or self.copy_table()

    def copy_table(self) -> TableState:
        if self.changed_table is None:
            self.changed_table = self.saved_table.copy()
        return self.changed_table

    @property
    def version(self) -> int:
        return self.match.version if self.match else 0

    @property
    def moved(self) -> bool:
        """Whether this step dealt a match, or made a move in one."""
        match, saved = self.match, self._saved_match
        if match is None or saved is None:
            return match is not None
        return match is not self._first_match or match.version != saved.version

    def playing(self) -> LiveMatch:
        if self.match is None or self.match.wait is None:
            raise Refusal(Why.NOT_PLAYING)
        return self.match

    def writes(self) -> list[Write]:
        # One step can end a match and also return to the lobby, so the match that it began with is
        # saved even if it is no longer `self.match`.
        writes = self._first_match.writes_since(self._saved_match) if self._first_match else []
        if self.match and self.match is not self._first_match:
            writes += self.match.writes_since(None)
        if self.changed_table:
            writes += self.changed_table.writes_since(self.saved_table)
        writes += self.other_writes
        return writes
