"""Takes what is erased out of a loaded table, which would otherwise write it back."""

from msgspec.structs import replace

from app.storage.queries.names import BLANK, alias
from app.tables.handlers import lifecycle
from app.tables.handlers.draft import Draft
from app.tables.handlers.membership import dismiss, drop_claims, quit_table, revoke
from app.tables.interface import Erase
from app.tables.reasons import Why


def forget_match(draft: Draft, match_id: str) -> None:
    """A table that still shows this match's result goes back to its lobby."""
    if draft.match and draft.match.row.id == match_id:
        lifecycle.back_to_lobby(draft)


def erase(draft: Draft, request: Erase) -> None:
    """The members leave, and their names and their own chat lines are replaced."""
    table, match, erased = draft.table, draft.match, request.members
    if person := table.credentials.get(request.person or ""):
        revoke(draft, [person], Why.ERASED)
    for member in filter(None, map(table.members.by_id.get, erased)):
        # Earlier holders keep their credentials, or a false claimant could lock them out this way.
        own = [each for each in table.credentials_of(member) if each.holder == member.holder]
        revoke(draft, own, Why.ERASED)
        dismiss(draft, member, Why.ERASED)
        drop_claims(draft, member)
        member.name = alias(member.id)
        if match:
            match.rename(member)
        quit_table(draft, member)
    table.row.title = request.texts.get(table.row.title, table.row.title)
    table.row.closed_reason = request.texts.get(table.row.closed_reason, table.row.closed_reason)
    table.row.seasons = tuple(
        replace(season, title=request.texts.get(season.title, season.title))
        for season in table.row.seasons
    )
    table.chat.lines = [
        replace(line, name=alias(line.member), text=line.text and BLANK)
        if line.member in erased
        else replace(line, text=line.text and request.texts.get(line.text, line.text))
        for line in table.chat.lines
    ]
