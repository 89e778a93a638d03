"""Which version this server is, and how its backups stand."""

from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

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


@router.get("/server")
def show_server(services: ServicesDep) -> ServerBody:
    settings, own = services.settings, version("tablee")
    if (backups := settings.automatic_backups) is None:
        return ServerBody(version=own, backups="off" if settings.database_file else "postgresql")
    body = ServerBody(version=own, backups="skipped" if backups.obstacle() else "on")
    for made_at, file in backups.listed()[-1:]:
        body.last_backup = BackupBody(name=file.name, at=round(made_at.timestamp() * 1000))
    return body
