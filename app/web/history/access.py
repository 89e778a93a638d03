"""Who may see a past match: its table's members, whoever has its shared link, and admins."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, Request
from sqlalchemy import Connection

from app import clock
from app.storage.queries import daily, history, shares
from app.storage.queries.access import Caller, reader_of
from app.tables.credentials import digest, same_secret
from app.tables.reasons import Why
from app.web.admin.access import Cookie, check_unknown_secret, open_session
from app.web.headers import MaybeToken
from app.web.people.device import Browser, MaybeBrowser
from app.web.services import Services, ServicesDep
from engine.refusal import Refusal


class SharedLink(NamedTuple):
    match_id: str


class OwnRecord(NamedTuple):
    """A person who reads their own matches, from several tables at once."""

    person: str


Reader = Caller | SharedLink | OwnRecord | Literal["admin"]
"""Who is reading a match. Each reader has their own budget of CPU time."""


class Grant(NamedTuple):
    """Proof that a reader may see a match."""

    match_id: str
    reader: Reader


def _find_reader(
    connection: Connection, match_id: str, token: str | None, people: Sequence[str]
) -> Reader | None:
    """A member is preferred to a shared link."""
    if history.table_of_match(connection, match_id) is None:
        raise Refusal(Why.UNKNOWN_MATCH)
    if member := reader_of(connection, match_id, [digest(token), *people] if token else people):
        return member
    secret = shares.secret_of(connection, match_id)
    return SharedLink(match_id) if token and secret and same_secret(token, secret) else None


async def _match_id(match_id: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{1,64}", match_id):
        raise Refusal(Why.UNKNOWN_MATCH)
    return match_id


MatchId = Annotated[str, Depends(_match_id)]


async def _reader(
    match_id: MatchId, services: ServicesDep, token: MaybeToken, browser: MaybeBrowser
) -> Reader | None:
    """A replay often opens in a new tab, so any of the device's people will do."""
    people = [person.id for person in browser.people] if browser else []
    query = partial(_find_reader, match_id=match_id, token=token, people=people)
    return await services.database.read(query) if token or people else None


_MaybeReader = Annotated[Reader | None, Depends(_reader)]


async def _require_no_spoiler(match_id: str, browser: Browser | None, services: Services) -> None:
    """This also holds for an admin, a shared link, and the others on the player's device."""
    person = browser.person.id if browser and browser.person else None
    query = partial(daily.is_withheld, match_id=match_id, person=person, now=clock.date_now())
    if await services.database.read(query):
        raise Refusal(Why.DAILY_UNPLAYED)


async def _granted(
    match_id: MatchId,
    reader: _MaybeReader,
    browser: MaybeBrowser,
    request: Request,
    services: ServicesDep,
    token: MaybeToken,
    cookie: Cookie,
) -> Grant:
    if not (reader or await open_session(cookie, services)):
        if not token:
            raise Refusal(Why.NOT_A_MEMBER)
        try:
            await check_unknown_secret(request, services, token)
        except Refusal as refusal:
            if refusal.reason is Why.NOT_ADMIN:
                raise Refusal(Why.NOT_A_MEMBER) from None
            raise
    await _require_no_spoiler(match_id, browser, services)
    return Grant(match_id, reader or "admin")


async def _own_match_id(
    match_id: MatchId, reader: _MaybeReader, browser: MaybeBrowser, services: ServicesDep
) -> str:
    if not isinstance(reader, Caller):
        raise Refusal(Why.NOT_A_MEMBER)
    await _require_no_spoiler(match_id, browser, services)
    return match_id


Granted = Annotated[Grant, Depends(_granted)]
OwnMatchId = Annotated[str, Depends(_own_match_id)]
"""The match id in the path, after checking that the caller is a member of that match's table."""
