"""A table's latest chat lines. They include announcements, such as who has left."""

from collections.abc import Iterable
from itertools import accumulate

from app.storage.rows import ChatRow, MemberRow, NewsCode, Reaction

CHAT_LINES_KEPT = 50
CHAT_BYTES_KEPT = 48_000


class ChatLog:
    def __init__(self, lines: Iterable[ChatRow]) -> None:
        self.lines = list(lines)
        """Oldest first."""

    @property
    def last_number(self) -> int:
        return self.lines[-1].n if self.lines else 0

    def post(
        self,
        member: MemberRow,
        text: str | None = None,
        reaction: Reaction | None = None,
        news: NewsCode | None = None,
    ) -> None:
        n = self.last_number + 1
        place = member.table_code, n % CHAT_LINES_KEPT, n
        self.lines.append(ChatRow(*place, member.id, member.name, text, reaction, news))
        sizes = accumulate(len((line.text or "").encode()) for line in reversed(self.lines))
        fitting = sum(size <= CHAT_BYTES_KEPT for size in sizes)
        del self.lines[: -min(fitting, CHAT_LINES_KEPT)]
