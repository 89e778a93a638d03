"""All that the server knows of the person behind a request. The home page is drawn from it."""

import asyncio
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from pydantic import BaseModel, Field

from app.clock import DAY_MS, date_now
from app.storage.queries import access, history, people
from app.storage.queries.people import SignedIn
from app.storage.rows import Status
from app.tables.interface import WhoIsHere
from app.web.history.paging import MatchesBody, Page
from app.web.people.device import Browser
from app.web.services import Services
from engine.refusal import Refusal

_MATCHES_SHOWN = 10
_TABLES_ASKED = 6
"""Only the tables used most recently are asked who is there, since asking can load a table."""
_ANSWER_SECONDS = 0.5


class PersonBody(BaseModel):
    id: str = Field(description="Send it as `X-Tablee-Person`, or in `hello`, to be this person")
    name: str


class DeviceBody(BaseModel):
    id: str
    label: str = Field(description="Its browser and system, such as `Safari · iPhone`")
    seen_at: int = Field(description="When it was last used, to within a day")
    this: bool = Field(description="Whether it is the device that is asking")


class TableBody(BaseModel):
    code: str
    title: str
    game: str
    status: Status
    active_at: int
    meeting: int | None
    coming: bool | None = Field(description="This person's answer about the meeting")
    players: list[str]
    solo: bool = Field(description="Only this person has used it, to play against bots")
    here: list[str] = Field(description="Who is connected. Known for the latest tables only")


class ProfileBody(PersonBody):
    language: str | None
    large_print: bool | None
    has_key: bool
    others: list[PersonBody] = Field(description="The other people on this device")
    devices: list[DeviceBody]
    tables: list[TableBody] = Field(description="The most recently used first")
    matches: MatchesBody = Field(description="The latest. `GET /api/me/matches` has the rest")


def device_id(digest: str) -> str:
    return digest[:16]


async def profile_of(services: Services, browser: Browser, person: SignedIn) -> ProfileBody:
    read = services.database.read
    places, devices, matches = await asyncio.gather(
        read(partial(access.places_of, person=person.id)),
        read(partial(people.devices_of, person=person.id)),
        Page(_MATCHES_SHOWN, None).find(services, own_matches(person.id)),
    )
    recent = [each.code for each in places[:_TABLES_ASKED] if each.active_at > date_now() - DAY_MS]
    answers = await asyncio.gather(*(_who_is_at(services, code) for code in recent))
    here = dict(zip(recent, answers, strict=True))
    return ProfileBody(
        id=person.id,
        name=person.name,
        language=person.language,
        large_print=person.large_print,
        has_key=person.has_key,
        others=[PersonBody(id=p.id, name=p.name) for p in browser.people if p.id != person.id],
        devices=[
            DeviceBody(
                id=device_id(key), label=label, seen_at=at, this=key == browser.device.digest
            )
            for key, label, at in devices
        ],
        tables=[TableBody(**asdict(place), here=here.get(place.code, [])) for place in places],
        matches=matches,
    )


def own_matches(person: str) -> history.Search:
    return history.Search(opened_by=[person], ended=True)


async def _who_is_at(services: Services, code: str) -> list[str]:
    """A table that is slow or broken must not keep the home page from showing."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            return await services.tables.ask(code, WhoIsHere())
    return []
