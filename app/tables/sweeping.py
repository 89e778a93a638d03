"""Giving up what its players have forgotten."""

import asyncio
import logging
from functools import partial

from app.storage.abandoning import abandon_unloadable
from app.storage.database import Database, Unreachable
from app.storage.loading import forgotten_tables
from app.tables.clock import Clock
from app.tables.interface import Sweep, Tables
from app.tables.reasons import Why
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_EVERY_SECONDS = 600


async def sweep(tables: Tables, database: Database, before: int) -> None:
    """The rows only suggest: each table decides, since its players may be there after all."""
    for code in await database.read(partial(forgotten_tables, before=before)):
        try:
            await tables.ask(code, Sweep(before))
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED:
                await database.write(partial(abandon_unloadable, code=code, before=before))
            else:
                log.warning("A table was not swept", extra={"table": code[:4], "why": refusal.code})


async def keep_sweeping(tables: Tables, database: Database, clock: Clock, hours: float) -> None:
    while True:
        # Sleeping first gives the players of a server that was down time to come back.
        await asyncio.sleep(_EVERY_SECONDS)
        try:
            await sweep(tables, database, clock.date() - round(hours * 3_600_000))
        except Unreachable as trouble:
            log.warning("Nothing was swept: %s", trouble)
        except Exception:
            log.exception("The sweep failed, and will be tried again")
