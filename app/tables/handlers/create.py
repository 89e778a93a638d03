"""A new table, with its owner seated."""

import msgspec

from app.storage.queries.load import StoredTable
from app.storage.rows import TableRow, Write
from app.tables import credentials
from app.tables.commands import AddBot
from app.tables.handlers.draft import Draft
from app.tables.handlers.host_commands import add_bot
from app.tables.handlers.join import join
from app.tables.interface import Join, NewTable, Token
from app.tables.settings import checked_options, game_named
from app.tables.state.table_state import TableState
from app.tables.timing import Timing


def new_table(wanted: NewTable, now: float, date: int) -> tuple[Draft, Token]:
    """It has no password yet, since hashing one is slow."""
    game = game_named(wanted.game)
    row = TableRow(
        code=credentials.new_code(),
        game=game.name,
        options=checked_options(game, wanted.options),
        timing=msgspec.to_builtins(Timing().changed(wanted.timing)),
        password_hash=None,
        created_at=date,
        active_at=date,
    )
    draft = Draft(TableState.load(StoredTable(row, []), now), None, now, date)
    token = join(draft, Join(wanted.name, new=wanted.new, who=wanted.visitor))
    for level in wanted.bots:
        add_bot(AddBot("", level), draft, draft.table.members[row.owner])
    return draft, Token(token)


def first_writes(draft: Draft) -> list[Write]:
    table, match = draft.table, draft.match.writes_since(None) if draft.match else []
    return [table.row, *table.members, *table.credentials.values(), *match]
