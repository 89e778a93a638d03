"""Ends abandoned matches and deletes unused lobbies."""

import logging
from functools import partial

from app.storage.database import Database
from app.storage.queries.abandon import abandon_unloadable
from app.storage.queries.erase import release_tables
from app.storage.queries.load import forgotten_tables
from app.tables.interface import Sweep, Tables
from app.tables.reasons import Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)


async def sweep(tables: Tables, database: Database, before: int) -> None:
    """The rows only suggest: each table decides, since its players may be there after all."""
    await database.write(partial(release_tables, before=before))
    for code in await database.read(partial(forgotten_tables, before=before)):
        try:
            await tables.ask(code, Sweep(before))
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED:
                await database.write(partial(abandon_unloadable, code=code, before=before))
            else:
                log.warning("A table was not swept", extra={"table": code[:4], "why": refusal.code})
