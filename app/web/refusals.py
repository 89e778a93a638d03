"""Turning errors into HTTP responses. Every refusal has `code`, `message` and `values`."""

from contextlib import suppress

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Match

from app.storage.database import Unreachable
from app.tables.reasons import Why
from app.web.error_pages import error_page, near_miss, wants_page
from engine.refusal import Reason, Refusal

STATUSES: dict[Reason, int] = {
    Why.BAD_TOKEN: 401,
    Why.NOT_ADMIN: 401,
    Why.UNKNOWN_PERSON: 401,
    Why.SEAT_CLAIMED: 403,
    Why.NOT_A_MEMBER: 403,
    Why.CROSS_SITE: 403,
    Why.PASSWORD_NEEDED: 403,
    Why.WRONG_PASSWORD: 403,
    Why.SERVER_PASSWORD_NEEDED: 403,
    Why.WRONG_SERVER_PASSWORD: 403,
    Why.LOCKED: 403,
    Why.REMOVED: 403,
    Why.LEFT: 403,
    Why.BAD_LINK: 403,
    Why.NOT_HOST: 403,
    Why.DAILY_ALONE: 403,
    Why.DAILY_UNPLAYED: 403,
    Why.DAILY_CLOSED: 404,
    Why.UNKNOWN_TABLE: 404,
    Why.UNKNOWN_ROUTE: 404,
    Why.UNKNOWN_TV: 404,
    Why.NO_MEETING: 404,
    Why.NOBODY_TO_CLAIM: 404,
    Why.UNKNOWN_MATCH: 404,
    Why.UNKNOWN_NAME: 404,
    Why.UNKNOWN_MEMBER: 404,
    Why.UNKNOWN_SEAT: 404,
    Why.NO_COACH: 404,
    Why.MATCH_IN_PROGRESS: 409,
    Why.STILL_PLAYING: 409,
    Why.FULL: 409,
    Why.DEVICE_FULL: 409,
    Why.NOT_SHAREABLE: 409,
    Why.WRONG_MEMBER: 409,
    Why.STARTED: 409,
    Why.NAME_TAKEN: 409,
    Why.TOO_CROWDED: 409,
    Why.SEAT_CONNECTED: 409,
    Why.TABLE_CLOSED: 410,
    Why.TOO_LARGE: 413,
    Why.TOO_FAST: 429,
    Why.TURNED_AWAY: 429,
    Why.SERVER_FULL: 429,
    Why.RESTARTING: 503,
    Why.UNAVAILABLE: 503,
    Why.TABLE_FAILED: 503,
    Why.ANALYSIS_FAILED: 503,
}
"""A reason that is not listed here means that the request's content is wrong, and gets 422."""

_RETRY_AFTER: dict[Reason, int] = {
    Why.RESTARTING: 2,
    Why.UNAVAILABLE: 5,
    Why.ANALYSIS_FAILED: 15,
    Why.SERVER_FULL: 600,
    Why.TURNED_AWAY: 600,
}
"""The default `Retry-After` in seconds, for a refusal that has no `retry_after` value."""
_METHODS = ("GET", "HEAD", "POST", "PATCH", "DELETE")


class RefusalBody(BaseModel):
    code: str
    message: str
    values: dict[str, int | str]


REFUSALS: dict[int | str, dict[str, object]] = {
    "4XX": {"model": RefusalBody, "description": "Refused, with nothing changed"}
}
"""Pass this as a router's `responses`, to describe refusals in the OpenAPI schema."""


def refusal_response(refusal: Refusal, status: int | None = None) -> JSONResponse:
    body = RefusalBody(code=refusal.code, message=refusal.message, values=refusal.values)
    response = JSONResponse(body.model_dump(), status or STATUSES.get(refusal.reason, 422))
    if seconds := refusal.values.get("retry_after", _RETRY_AFTER.get(refusal.reason)):
        response.headers["Retry-After"] = str(seconds)
    return response


def _allowed_methods(request: Request) -> list[str]:
    """The methods of all routes with this path. Starlette's `Allow` covers only the first route."""
    asked = {key: request.scope[key] for key in ("type", "path", "root_path", "headers")}
    return [
        method
        for method in _METHODS
        if any(r.matches(asked | {"method": method})[0] is Match.FULL for r in request.app.routes)
    ]


def _refusal_for(error: Exception) -> tuple[Refusal, int | None]:
    """With the status, where it is not the usual one for that reason."""
    match error:
        case Refusal():
            return error, None
        case RequestValidationError():
            first = error.errors()[0]
            where = ".".join(str(part) for part in first["loc"])
            return Refusal(Why.MALFORMED, detail=f"{where}: {first['msg']}"), None
        case HTTPException(status_code=404 | 405):
            return Refusal(Why.UNKNOWN_ROUTE), error.status_code
        case HTTPException():
            return Refusal(Why.MALFORMED, detail=error.detail), error.status_code
        case _:
            return Refusal(Why.UNAVAILABLE), None


async def _refuse(request: Request, error: Exception) -> Response:
    refusal, status = _refusal_for(error)
    response = refusal_response(refusal, status)
    if status == 405:
        response.headers["Allow"] = ", ".join(_allowed_methods(request))
    # A `Host` that is refused leaves no address to draw a page for.
    with suppress(Refusal):
        if status == 404 and (meant := near_miss(request)):
            return meant
        if wants_page(request):
            return error_page(request, refusal, response.status_code)
    return response


def install(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, Unreachable):
        app.add_exception_handler(kind, _refuse)
