"""The `/metrics` route. Prometheus must send the admin token."""

import asyncio

from fastapi import APIRouter, Depends, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from app import metrics
from app.web.admin.access import require_admin
from app.web.headers import PRIVATE
from app.web.services import ServicesDep

router = APIRouter(tags=["operations"], dependencies=[Depends(require_admin)])


@router.get("/metrics", response_class=Response)
async def show_metrics(services: ServicesDep) -> Response:
    """The metrics of the process that answers, in Prometheus's text format."""
    metrics.TASKS.set(len(asyncio.all_tasks()))
    metrics.STORAGE_PAUSED.set(services.journal.stalled)
    return Response(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4, headers=PRIVATE)
