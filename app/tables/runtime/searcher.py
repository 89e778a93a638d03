"""Runs one table's bot searches in the process pool. The table never waits for one."""

import logging
from collections.abc import Callable

from app.background import spawn
from app.process_pool import PoolError, ProcessPool
from app.tables.play.bot_seats import BotSeats
from engine.game import Action

log = logging.getLogger(__name__)

HUNG_AFTER_SECONDS = 10.0


class Searcher:
    """One search at a time, so that no table can fill the pool's queue."""

    def __init__(self, pool: ProcessPool, bots: BotSeats) -> None:
        self._pool = pool
        self._bots = bots
        self.running = False

    def update(self) -> None:
        """Called after the bots have planned their moves."""
        if self._bots.search and not self.running:
            self.running = True
            spawn(self._run(), "bot search")

    async def _run(self) -> None:
        try:
            while search := self._bots.take_search():
                if (action := await self._result(search.job)) is not None:
                    self._bots.improve(search, action)
        finally:
            self.running = False

    async def _result(self, job: Callable[[], Action]) -> Action | None:
        try:
            return await self._pool.run(job, seconds=HUNG_AFTER_SECONDS, urgent=True)
        except PoolError:
            return None
        except Exception:
            log.exception("A bot's search failed, so it plays without one")
            return None
