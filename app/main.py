"""The FastAPI application: `uvicorn app.main:create_app --factory`."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import datetime
from functools import partial
from importlib.metadata import version
from threading import Event
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from app import metrics
from app.background import repeat
from app.clock import DAY_MS, Clock, PausingClock
from app.logs import start_logging
from app.process_pool import ProcessPool
from app.settings import Settings
from app.startup import open_database, read_settings
from app.storage.backups import Skipped
from app.storage.database import Database, Unreachable
from app.storage.journal import Journal
from app.storage.queries.daily import delete_spent_tries
from app.storage.queries.people import delete_idle, delete_unreachable
from app.tables.runtime.capacity import sweep, sweep_tries
from app.tables.runtime.registry import TableRegistry
from app.web import refusals
from app.web.admin import routes as admin
from app.web.admin.deleting import prune
from app.web.admin.token import provide_token
from app.web.ceilings import CeilingWatch
from app.web.history.analyst import Analyst
from app.web.history.replay import PlaybackCache
from app.web.history.work import HistoryWork
from app.web.limits import Limits
from app.web.people import daily, me, old_tokens, record
from app.web.people.device import COOKIE_DAYS
from app.web.routes import (
    analyses,
    club,
    health,
    lessons,
    moves,
    pages,
    records,
    shares,
    socket,
    tvs,
)
from app.web.routes import metrics as metrics_route
from app.web.routes import tables as table_routes
from app.web.server import assets
from app.web.server.middleware import (
    BodyLimit,
    ProxyWarning,
    SecurityHeaders,
    SocketCeiling,
    SubPath,
)
from app.web.services import Services
from engine.refusal import Refusal

if TYPE_CHECKING:
    from app.cluster.node import Node

_SWEEP_EVERY_SECONDS = 600
_PRUNE_EVERY_SECONDS = 3600
_BACKUP_CHECK_SECONDS = 3600
_LAG_SAMPLE_SECONDS = 0.25


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """Opens the database and the tables, and starts the periodic chores. Closes them on exit."""
    async with AsyncExitStack() as stack:
        database = stack.enter_context(open_database(settings))
        provide_token(settings)
        clock, journal = PausingClock(), Journal(database)
        stack.push_async_callback(journal.close)
        pool = stack.enter_context(closing(ProcessPool()))
        tables = await _open_tables(settings, database, journal, clock, pool)
        stack.push_async_callback(tables.close)
        limits = Limits(settings)
        services = Services(settings, database, journal, tables, limits, tables.close, pool)
        for chore in _start_chores(services, clock):
            stack.callback(chore.cancel)
        yield services


def create_app(settings: Settings | None = None, lan_url: str | None = None) -> FastAPI:
    """Without `settings`, this reads them from the environment and also sets up logging.

    `lan_url` replaces the loopback address in invitations that are made on the server's computer.
    """
    if settings is None:
        settings = read_settings()
        start_logging(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_services(settings) as app.state.services:
            with closing(app.state.analyst):
                yield

    # FastAPI's documentation pages load scripts from another site, so only the schema is served.
    app = FastAPI(
        title="Tablée",
        version=version("tablee"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.lan_url = lan_url
    app.state.playbacks = PlaybackCache()
    app.state.history_work = HistoryWork(Clock(), paced=settings.rate_limits)
    app.state.analyst = Analyst(Clock())
    refusals.install(app)
    api = socket, table_routes, tvs, moves, lessons, admin, health, metrics_route
    people = me, old_tokens, record, daily
    for module in (*api, records, analyses, club, shares, *people, pages, assets):
        app.include_router(module.router)
    # This is for JSON: static files are compressed once and kept. A low level, and a thread for
    # any large answer, keep compression from delaying live moves.
    app.add_middleware(
        GZipMiddleware,
        compresslevel=3,
        thread_minimum_size=16 * 1024,
        exclude_content_types=("text/*", "image/*"),
    )
    app.add_middleware(BodyLimit)
    app.add_middleware(SocketCeiling, most=settings.max_sockets, by_address=settings.rate_limits)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(ProxyWarning)
    app.add_middleware(SubPath, path=unquote(urlsplit(settings.public_url or "").path))
    return app


async def _open_tables(
    settings: Settings, database: Database, journal: Journal, clock: Clock, pool: ProcessPool
) -> "TableRegistry | Node":
    new_registry = partial(
        TableRegistry,
        database,
        journal,
        clock,
        rate_limits=settings.rate_limits,
        ceilings=settings.ceilings,
        pool=pool,
    )
    if settings.redis_url is None:
        return new_registry()
    # Imported late, since a single server may not have the cluster's libraries installed.
    from app.cluster.node import Node

    url, seconds = settings.redis_url.get_secret_value(), settings.lease_seconds
    node = Node(database, lambda leases: new_registry(leases=leases), url, seconds)
    await node.open()
    return node


def _start_chores(services: Services, clock: Clock) -> list[asyncio.Task[None]]:
    settings, tables, database = services.settings, services.tables, services.database
    date, passing = clock.date, (Unreachable, Refusal)

    async def sweep_now() -> None:
        await sweep(tables, database, date() - round(settings.abandon_hours * 3_600_000))
        await sweep_tries(tables, database, date())

    async def prune_now() -> None:
        await database.write(partial(delete_unreachable, before=date() - COOKIE_DAYS * DAY_MS))
        await database.write(partial(delete_idle, now=date()))
        if settings.retention_days is not None:
            await prune(tables, database, date(), settings.retention_days)
        await database.write(partial(delete_spent_tries, now=date()))

    async def back_up() -> None:
        if backups := settings.automatic_backups:
            stop = Event()
            try:
                await asyncio.to_thread(backups.nightly, datetime.now().astimezone(), stop)
            finally:
                # Cancelling a task does not stop its thread, which must delete its partial copy.
                stop.set()

    return [
        repeat(CeilingWatch(services), 60, "check the ceilings", at_once=True, expected=passing),
        repeat(back_up, _BACKUP_CHECK_SECONDS, "make a backup", at_once=True, expected=Skipped),
        # Not at once, so that the players of a server that was down have time to come back.
        repeat(sweep_now, _SWEEP_EVERY_SECONDS, "sweep abandoned tables", expected=passing),
        repeat(
            prune_now, _PRUNE_EVERY_SECONDS, "delete old matches", at_once=True, expected=passing
        ),
        repeat(database.wipe_if_owed, 60, "wipe erased text", expected=passing),
        repeat(partial(_sample_loop_lag, clock), 0, "measure the event loop's lag"),
    ]


async def _sample_loop_lag(clock: Clock) -> None:
    clock.now()  # A `PausingClock` treats a long gap between two readings as a freeze.
    due = time.monotonic() + _LAG_SAMPLE_SECONDS
    await asyncio.sleep(_LAG_SAMPLE_SECONDS)
    metrics.LOOP_LAG_SECONDS.observe(max(time.monotonic() - due, 0))
