"""Giving up what its players have forgotten."""

import asyncio
import logging
from functools import partial

from app.storage.database import Database, Unreachable
from app.storage.loading import forgotten_tables
from app.tables.clock import Clock
from app.tables.interface import Sweep, Tables
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_EVERY_SECONDS = 600


async def sweep(tables: Tables, database: Database, before: int) -> None:
    """The rows only suggest: each table decides, since its players may be there after all."""
    for code in await database.read(partial(forgotten_tables, before=before)):
        try:
            await tables.ask(code, Sweep(before))
        except Refusal as refusal:
            log.warning("Table %s was not swept: %s", code[:4], refusal.code)


async def keep_sweeping(tables: Tables, database: Database, clock: Clock, hours: float) -> None:
    while True:
        # Sleeping first gives the players of a server that was down time to come back.
        await asyncio.sleep(_EVERY_SECONDS)
        try:
            await sweep(tables, database, clock.date() - round(hours * 3_600_000))
        except Unreachable as trouble:
            log.warning("Nothing was swept: %s", trouble)
