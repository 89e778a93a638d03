"""A table's seasons, and who is coming to its next meeting."""

from app.storage.rows import MemberRow, Season
from app.tables import commands as c
from app.tables.handlers import host_commands, member_commands
from app.tables.handlers.draft import Draft
from app.tables.reasons import Why
from app.tables.text import checked_title
from engine.refusal import Refusal

MAX_SEASONS = 200


@host_commands.handle.register
def new_season(command: c.NewSeason, draft: Draft, host: MemberRow) -> None:
    """Repeating the present season's title does nothing, so a double tap starts only one."""
    row, title = draft.table.row, checked_title(command.title)
    host_commands.require_owner(draft, host)
    if not title:
        raise Refusal(Why.BLANK_TEXT)
    if len(row.seasons) >= MAX_SEASONS:
        raise Refusal(Why.TOO_MANY_SEASONS, most=MAX_SEASONS)
    if not row.seasons or row.seasons[-1].title != title:
        row.seasons += (Season(title, draft.date),)


@member_commands.handle.register
def rsvp(command: c.Rsvp, draft: Draft, member: MemberRow) -> None:
    if draft.table.row.meeting is None:
        raise Refusal(Why.NO_MEETING)
    member.coming = command.coming
