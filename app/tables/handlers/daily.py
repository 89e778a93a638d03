"""A table at which one person plays the deal of the day.

It is stored with its match dealt. It lets nobody else in, gives no help, and deals nothing more.
"""

from app.tables import commands as c
from app.tables import interface as i
from app.tables.handlers import lifecycle
from app.tables.handlers.draft import Draft
from app.tables.handlers.host_commands import add_bot
from app.tables.reasons import Why
from app.tables.state.table_state import TableState
from engine.game import Level
from engine.refusal import Refusal

LEVEL: Level = "hard"
"""The strongest level that never searches. A search can be cut short, which changes its move."""

# These list what is allowed, so that a new command or request is refused until it is added here.
_COMMANDS = (c.Act | c.Ready | c.Stretch | c.Here | c.TakeBack | c.Pause | c.Resume | c.End) | (
    c.Rename | c.Say | c.React
)
_REQUESTS = (i.WhoIsHere | i.SignOut | i.Announce | i.Erase) | (
    i.Recount | i.Close | i.Delete | i.Sweep | i.Forget
)


def deal(draft: Draft, day: str, seed: bytes) -> None:
    """The player gets as few opponents as the game allows, since two bots would race each other."""
    table = draft.table
    table.row.daily, table.row.locked = day, True
    # Only the person opens this table. A token could be passed on.
    table.credentials = {
        each.digest: each for each in table.credentials.values() if each.kind == "person"
    }
    while len(table.members.seated) < max(table.game.players[0], 2):
        add_bot(c.AddBot("", LEVEL), draft, table.members[table.row.owner])
    lifecycle.deal(draft, seed)


def require_allowed(table: TableState, asked: object) -> None:
    """`asked` is a command or a request."""
    if table.row.daily and not isinstance(asked, _COMMANDS | _REQUESTS):
        raise Refusal(Why.DAILY_ALONE)
