"""The server's version, the state of its backups, and the ceilings that it is close to."""

import asyncio
from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.settings import Settings
from app.web.ceilings import Ceiling, read_ceilings
from app.web.services import ServicesDep

router = APIRouter()


class BackupBody(BaseModel):
    name: str = Field(description="Its file, in `backups/` in the data folder")
    at: int


class ServerBody(BaseModel):
    version: str
    backups: Literal["on", "skipped", "off", "postgresql"] = Field(
        description="`skipped` while their disk is too full, or their folder cannot be written"
    )
    last_backup: BackupBody | None = None
    near: list[Ceiling] = Field([], description="The ceilings that are at least 80% used")


@router.get("/server")
async def show_server(services: ServicesDep) -> ServerBody:
    body = await asyncio.to_thread(_describe, services.settings)
    body.near = [ceiling for ceiling in await read_ceilings(services) if ceiling.near]
    return body


def _describe(settings: Settings) -> ServerBody:
    own = version("tablee")
    if (backups := settings.automatic_backups) is None:
        return ServerBody(version=own, backups="off" if settings.database_file else "postgresql")
    body = ServerBody(version=own, backups="skipped" if backups.obstacle() else "on")
    if made := backups.listed():
        last = made[-1]
        body.last_backup = BackupBody(
            name=last.file.name, at=round(last.made_at.timestamp() * 1000)
        )
    return body
