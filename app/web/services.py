"""What routes are given to work with."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.storage.database import Database
from app.storage.journal import Journal
from app.tables.interface import Tables
from app.web.limits import Limits


@dataclass(frozen=True)
class Backstage:
    settings: Settings
    database: Database
    journal: Journal
    tables: Tables
    limits: Limits
    lan_url: str | None = None
    """The address on the local network, if the server listens there."""


async def _services(connection: HTTPConnection) -> Backstage:
    services: Backstage = connection.app.state.services
    return services


Services = Annotated[Backstage, Depends(_services)]
