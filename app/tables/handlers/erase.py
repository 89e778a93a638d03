"""Takes what an admin erases out of a loaded table, which would otherwise write it back."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.storage.queries.names import alias
from app.tables.handlers import lifecycle
from app.tables.handlers.draft import Draft
from app.tables.mentions import Mentions
from app.tables.text import searchable


def forget_match(draft: Draft, match_id: str) -> None:
    """A table that still shows this match's result goes back to its lobby."""
    if draft.match and draft.match.row.id == match_id:
        lifecycle.back_to_lobby(draft)


def erase_name(draft: Draft, spellings: Sequence[str]) -> None:
    """From the members, the match's players, their own lines, what was said, and the title."""
    table, match = draft.table, draft.match
    for member in table.members.by_id.values():
        if member.name in spellings and not member.bot:
            member.name = alias(member.id if member.claims is None else member.claims)
    mentions = Mentions(spellings)
    table.row.title = mentions.blanked(table.row.title)
    table.chat.lines = [
        replace(
            line,
            name=alias(line.member) if line.name in spellings else line.name,
            text=line.text and mentions.blanked(line.text),
        )
        for line in table.chat.lines
    ]
    if match:
        match.players = [
            replace(each, name=alias(each.member), search_name=searchable(alias(each.member)))
            if each.name in spellings and not each.bot
            else each
            for each in match.players
        ]
