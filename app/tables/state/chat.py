"""A table's latest chat lines. They include announcements, such as who has left."""

from collections.abc import Iterable
from itertools import accumulate, count

from app.storage.rows import ChatRow, MemberRow, NewsCode, Reaction

CHAT_LINES_KEPT = 50
CHAT_BYTES_KEPT = 48_000
REACTIONS_KEPT = 20
"""Reactions are counted apart, so that those of bots never push out what people wrote."""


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
        if reaction:
            older = [line for line in self.lines if line.reaction]
            room = REACTIONS_KEPT - 1
        else:
            older = [line for line in self.lines if not line.reaction]
            sizes = accumulate(_size(line.text) for line in reversed(older))
            fitting = sum(size <= CHAT_BYTES_KEPT - _size(text) for size in sizes)
            room = min(fitting, CHAT_LINES_KEPT - 1)
        dropped = {line.n for line in older[::-1][room:]}
        self.lines = [line for line in self.lines if line.n not in dropped]
        taken = {line.slot for line in self.lines}
        place = member.table_code, next(slot for slot in count() if slot not in taken), n
        self.lines.append(ChatRow(*place, member.id, member.name, text, reaction, news))


def _size(text: str | None) -> int:
    return len((text or "").encode())
