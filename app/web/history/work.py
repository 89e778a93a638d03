"""Schedules slow work on past matches, such as a replay, so that it delays no live table.

The work runs on threads: a few jobs at a time, and one at a time for each reader. A reader who has
used a lot of CPU time must wait. A job is skipped if its client has disconnected.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

import msgspec
from fastapi import HTTPException, Request, Response

from app.clock import Clock
from app.storage.queries.records import load_record
from app.tables.reasons import Why
from app.token_bucket import TokenBuckets
from app.web.headers import PRIVATE
from app.web.history.access import Grant, Reader
from app.web.limits import address_of
from app.web.services import Services
from engine.record import Record
from engine.refusal import Refusal

REPLAYS_A_MINUTE = 240

_AT_ONCE, _AT_ONCE_FOR_AN_ADDRESS = 3, 2
_MS_A_SECOND, _BURST_MS = 150, 2000
_CLIENT_CLOSED_REQUEST = 499


class HistoryWork:
    def __init__(self, clock: Clock, *, paced: bool) -> None:
        self._clock = clock
        self._time = TokenBuckets(_MS_A_SECOND, _BURST_MS) if paced else None
        self._everyone = asyncio.Semaphore(_AT_ONCE)
        self._queues: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, address: str, who: Reader) -> AsyncIterator[None]:
        clock, reader = self._clock, f"{address} {who}"
        async with self._queues.setdefault(reader, asyncio.Semaphore(1)):
            if self._time:
                await clock.sleep(self._time.wait_ms(reader, clock.now()))
            theirs = self._queues.setdefault(address, asyncio.Semaphore(_AT_ONCE_FOR_AN_ADDRESS))
            async with theirs, self._everyone:
                began = clock.now()
                try:
                    yield
                finally:
                    if self._time:
                        self._time.charge(reader, clock.now() - began, clock.now())


@asynccontextmanager
async def turn(request: Request, reader: Reader) -> AsyncIterator[None]:
    """Waits for this request's turn, and gives up on it if its client has gone by then."""
    work: HistoryWork = request.app.state.history_work
    await request.body()  # A disconnection can be seen only once the body has been read.
    async with work.turn(address_of(request), reader):
        if await request.is_disconnected():
            raise HTTPException(_CLIENT_CLOSED_REQUEST, "the client has gone")
        yield


async def json_answer(build: Callable[[], object]) -> Response:
    """Calls `build` on a thread, and answers with its result as JSON."""
    body = await asyncio.to_thread(lambda: msgspec.json.encode(build()))
    return Response(body, 200, PRIVATE, "application/json")


async def answer_from_record(
    request: Request,
    services: Services,
    grant: Grant,
    build: Callable[[Record], object],
    record: Record | None = None,
) -> Response:
    """Answer with `build(record)` for a match that has ended. Pass `record` if it is loaded."""
    await services.limits.spend(request, "replay", REPLAYS_A_MINUTE)
    async with turn(request, grant.reader):
        if record is None:
            record = await services.database.read(partial(load_record, match_id=grant.match_id))
        if record is None:
            raise Refusal(Why.MATCH_IN_PROGRESS)
        return await json_answer(partial(build, record))


def give_way() -> None:
    """Releases the GIL, so that the event loop can run. Call it often in slow work on a thread.

    Otherwise the thread keeps the GIL for 5 ms at a time, which delays live moves.
    """
    time.sleep(0)
