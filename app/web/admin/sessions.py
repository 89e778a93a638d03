"""Signing in and out. Sessions are stored, so they work on any node and after a restart."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.clock import date_now
from app.storage.queries.console import admin as admin_queries
from app.tables import credentials
from app.web.admin.access import COOKIE, Admin, Operator, Session, check_token
from app.web.headers import PRIVATE
from app.web.limits import address_of
from app.web.services import ServicesDep
from app.web.site import Here, Site

SESSION_SECONDS = 12 * 3600

router = APIRouter(prefix="/session")


class SignInBody(BaseModel):
    token: str


class SessionBody(BaseModel):
    csrf: str | None = Field(description="With the cookie, every change needs it as X-CSRF-Token")
    retention_days: float | None


def _describe(admin: Operator) -> SessionBody:
    csrf = admin.session.csrf if admin.session else None
    return SessionBody(csrf=csrf, retention_days=admin.services.settings.retention_days)


def _set_cookie(request: Request, response: Response, here: Site, value: str, seconds: int) -> None:
    # `Origin` shows whether the page is on https, even if a proxy does not pass on the scheme.
    secure = request.headers.get("origin", str(request.url)).startswith("https:")
    path = here.path or "/"
    response.set_cookie(
        COOKIE, value, seconds, path=path, secure=secure, httponly=True, samesite="strict"
    )


@router.post("", status_code=201)
async def sign_in(
    body: SignInBody, request: Request, response: Response, services: ServicesDep, here: Here
) -> SessionBody:
    """Exchange the admin token for a session cookie that lasts twelve hours."""
    await check_token(request, services, body.token)
    cookie, now = credentials.new_token(), date_now()
    session = Session.of(cookie, services)
    expiry = now + SESSION_SECONDS * 1000
    await services.database.write(
        partial(admin_queries.open_session, digest=session.digest, now=now, expires_at=expiry)
    )
    admin = Operator(services, address_of(request), session)
    await admin.note("sign_in")
    _set_cookie(request, response, here, cookie, SESSION_SECONDS)
    response.headers.update(PRIVATE)
    return _describe(admin)


@router.get("")
async def show_session(admin: Admin) -> SessionBody:
    return _describe(admin)


@router.delete("", status_code=204)
async def sign_out(admin: Admin, request: Request, response: Response, here: Here) -> None:
    """End the session on the server, so that copies of its cookie stop working too."""
    if admin.session:
        digest = admin.session.digest
        await admin.services.database.write(partial(admin_queries.close_session, digest=digest))
        await admin.note("sign_out")
    _set_cookie(request, response, here, "", 0)
