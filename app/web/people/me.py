"""`/api/me`: what a person can see and change about themselves. These routes take the cookie."""

from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.storage.queries import access, people
from app.storage.queries.tournaments import side_tables_of
from app.tables import credentials
from app.tables.interface import SignOut, Visitor
from app.tables.reasons import Why
from app.tables.text import checked_name
from app.web.asking import ask_if_loadable
from app.web.history.paging import MatchesBody, Paging
from app.web.languages import LANGUAGES
from app.web.people import naming
from app.web.people.callers import AnyBrowser, Me
from app.web.people.erasing import erase_person
from app.web.people.profile import PersonBody, ProfileBody, device_id, own_matches, profile_of
from app.web.refusals import REFUSALS
from app.web.schemas import LinkBody, Name, SecretBody
from app.web.services import Services, ServicesDep
from app.web.site import Here
from engine.refusal import Refusal

router = APIRouter(prefix="/api/me", tags=["people"], responses=REFUSALS)


class NameBody(BaseModel):
    name: Name


class ChangesBody(BaseModel):
    name: Name | None = None
    language: str | None = Field(None, json_schema_extra={"enum": [*LANGUAGES, None]})
    large_print: bool | None = None


@router.get("")
async def show_me(me: Me, services: ServicesDep) -> ProfileBody:
    return await profile_of(services, me.browser, me.person)


@router.get("/matches")
async def list_my_matches(me: Me, paging: Paging, services: ServicesDep) -> MatchesBody:
    """The matches that have ended at all of this person's tables."""
    return await paging.find(services, own_matches(me.person.id))


@router.patch("", status_code=204)
async def change_me(body: ChangesBody, me: Me, services: ServicesDep) -> None:
    """A new name is used at the tables that this person joins from now on."""
    fields: dict[str, object] = body.model_dump(exclude_none=True)
    if body.name is not None:
        fields["name"] = checked_name(body.name)
    if body.language not in (None, *LANGUAGES):
        raise Refusal(Why.MALFORMED, detail=f"language must be one of {', '.join(LANGUAGES)}")
    if fields:
        await services.database.write(partial(people.change, person=me.person.id, fields=fields))


@router.delete("", status_code=204)
async def forget_me(me: Me, services: ServicesDep) -> None:
    """Erase this person, with their name and chat lines at every table."""
    await erase_person(services, me.person.id)
    await services.database.wipe_soon()


@router.post("/key", status_code=201)
async def replace_my_key(me: Me, services: ServicesDep, here: Here) -> LinkBody:
    """A link that adds this person to any device. It ends the earlier key."""
    secret = credentials.new_token()
    fields: dict[str, object] = {"key_digest": credentials.digest(secret)}
    await services.database.write(partial(people.change, person=me.person.id, fields=fields))
    return LinkBody.of(f"{here.url}/#key={secret}")


@router.post("/arrive", status_code=201)
async def open_key(
    body: SecretBody, browser: AnyBrowser, request: Request, services: ServicesDep
) -> PersonBody:
    """Add the key's person to this device. Whoever else uses the device stays signed in."""
    async with services.limits.guess(request, "key", Why.BAD_LINK):
        query = partial(people.with_key, digest=credentials.digest(body.secret))
        found = await services.database.read(query)
        if found is None:
            raise Refusal(Why.BAD_LINK)
    person, name = found
    naming.require_room(sum(each.id != person for each in browser.people))
    if all(each.id != person for each in browser.people):
        await services.database.write(partial(people.sign_in, person=person, device=browser.device))
    await naming.choose(services, browser, person)
    return PersonBody(id=person, name=name)


@router.post("/people", status_code=201)
async def add_person(body: NameBody, browser: AnyBrowser, services: ServicesDep) -> PersonBody:
    """Someone else starts to use this device. If it has a person by this name, that is them."""
    person = await naming.person_named(services, browser, body.name)
    await naming.choose(services, browser, person)
    return PersonBody(id=person, name=checked_name(body.name))


@router.post("/choose", status_code=204)
async def choose_me(me: Me, services: ServicesDep) -> None:
    """New tabs on this device open as this person."""
    await naming.choose(services, me.browser, me.person.id)


@router.delete("/devices/{device}", status_code=204)
async def sign_out_device(device: str, me: Me, services: ServicesDep) -> None:
    """This also ends the tokens, table keys and TVs that the device was given for this person."""
    person, database = me.person.id, services.database
    for digest, _, _ in await database.read(partial(people.devices_of, person=person)):
        if device_id(digest) == device:
            # Until the row is deleted, an interrupted request can be repeated, but the device can
            # also reconnect. So the tables are told both before and after.
            await _tell_tables(services, Visitor(person, digest))
            await database.write(partial(people.sign_out, person=person, device=digest))
            await _tell_tables(services, Visitor(person, digest))


async def _tell_tables(services: Services, signed_out: Visitor) -> None:
    read = services.database.read
    theirs = list(await read(partial(access.memberships, person=signed_out.person)))
    for code in await read(partial(side_tables_of, codes=theirs)) + theirs:
        await ask_if_loadable(services.tables, code, SignOut(signed_out))
