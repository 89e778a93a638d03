"""The health check, for a load balancer or a container runtime."""

import asyncio

from fastapi import APIRouter
from pydantic import BaseModel

from app.storage.queries.usage import has_tables
from app.tables.reasons import Why
from app.web.refusals import RefusalBody
from app.web.services import ServicesDep
from engine.refusal import Refusal

_PATIENCE_SECONDS = 3

router = APIRouter(tags=["operations"])


class HealthBody(BaseModel):
    status: str = "ok"


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": RefusalBody}})
async def health(services: ServicesDep) -> HealthBody:
    """Answers 200 if the database can be read, no write is stalled, and any Redis is reachable."""
    if not services.tables.serving:
        raise Refusal(Why.UNAVAILABLE)
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await services.database.read(has_tables)
    except TimeoutError:
        raise Refusal(Why.UNAVAILABLE) from None
    return HealthBody()
