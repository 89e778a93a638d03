"""Admin authentication. A program sends the admin token, and a browser sends a session cookie."""

import hmac
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import APIKeyCookie
from starlette.requests import HTTPConnection

from app.clock import date_now
from app.storage.queries.console import admin as admin_queries
from app.tables import credentials
from app.tables.reasons import Why
from app.web.headers import PRIVATE, Bearer
from app.web.limits import address_of
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal

COOKIE = "tablee_admin"
CSRF_HEADER = "X-CSRF-Token"

_UNGUESSABLE_LENGTH = len(credentials.new_token())

Cookie = Annotated[str | None, Depends(APIKeyCookie(name=COOKIE, auto_error=False))]


@dataclass(frozen=True)
class Session:
    digest: str
    """The session's key in the database."""
    csrf: str
    """The CSRF token, which the console sends with every change. Another site cannot read it."""

    @classmethod
    def of(cls, cookie: str, services: Services) -> "Session":
        """Derives both values with the admin token as key, so a new token ends every session."""
        key = _token(services).encode(errors="replace")

        def derive(use: str) -> str:
            return hmac.new(
                key, f"{use} {credentials.digest(cookie)}".encode(), "sha256"
            ).hexdigest()

        return cls(derive("session"), derive("csrf"))

    async def is_open(self, services: Services) -> bool:
        return await services.database.read(
            partial(admin_queries.is_open, digest=self.digest, now=date_now())
        )


@dataclass(frozen=True)
class Operator:
    """An authenticated admin. `session` is None if they sent the token instead of a cookie."""

    services: Services
    address: str
    session: Session | None

    async def note(self, action: admin_queries.AdminEvent, subject: str = "") -> None:
        """Writes an entry in the log of admin actions."""
        await self.services.database.write(
            partial(
                admin_queries.note,
                at=date_now(),
                action=action,
                subject=subject,
                address=self.address,
            )
        )


def _token(services: Services) -> str:
    token = services.settings.admin_token
    if token is None or not token.get_secret_value().strip():
        raise Refusal(Why.NOT_ADMIN)
    return token.get_secret_value().strip()


def _require_token(given: str, services: Services) -> None:
    if not credentials.same_secret(given.strip(), _token(services)):
        raise Refusal(Why.NOT_ADMIN)


async def check_token(connection: HTTPConnection, services: Services, given: str) -> None:
    """Refuses anything but the admin token. Wrong guesses are limited by address."""
    async with services.limits.guess(connection, "admin", Why.NOT_ADMIN):
        _require_token(given, services)


async def check_unknown_secret(connection: HTTPConnection, services: Services, given: str) -> None:
    """Like `check_token`, for a route that also takes other secrets and did not know this one.

    It is usually a withdrawn link or an old token, which must not lock the admin out. So wrong
    guesses here have their own count. A secret as long as those that the server makes is not
    counted at all, because an admin token of that length cannot be found by guessing.
    """
    counted = services.limits.guess(connection, "unknown secret", Why.NOT_ADMIN)
    async with counted if len(given.strip()) < _UNGUESSABLE_LENGTH else nullcontext():
        _require_token(given, services)


async def open_session(cookie: str | None, services: Services) -> Session | None:
    """Returns this cookie's session, or None if it is unknown, has expired or was signed out."""
    session = Session.of(cookie, services) if cookie else None
    return session if session and await session.is_open(services) else None


async def require_admin(
    request: Request, response: Response, services: ServicesDep, bearer: Bearer, cookie: Cookie
) -> Operator:
    response.headers.update(PRIVATE)
    session = await open_session(cookie, services)
    reading = request.method in ("GET", "HEAD")
    if session and (
        reading or credentials.same_secret(request.headers.get(CSRF_HEADER, ""), session.csrf)
    ):
        return Operator(services, address_of(request), session)
    if bearer is None:
        raise Refusal(Why.CROSS_SITE if session else Why.NOT_ADMIN)
    await check_token(request, services, bearer.credentials)
    return Operator(services, address_of(request), None)


Admin = Annotated[Operator, Depends(require_admin)]
