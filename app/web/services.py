"""The long-lived objects that routes use, as one FastAPI dependency."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.process_pool import ProcessPool
from app.settings import Settings
from app.storage.database import Database
from app.storage.journal import Journal
from app.tables.interface import Tables
from app.web.limits import Limits


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    journal: Journal
    tables: Tables
    limits: Limits
    close_tables: Callable[[], Awaitable[None]]
    """Lets each table finish its commit, and tells its sockets that the server is restarting."""
    pool: ProcessPool = field(default_factory=ProcessPool)


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


ServicesDep = Annotated[Services, Depends(_services)]
