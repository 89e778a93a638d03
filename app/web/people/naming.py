"""Finding the person behind a name on a device. A person is created by first giving their name."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import Connection

from app.storage.queries import access, people
from app.tables import credentials
from app.tables.interface import Visitor
from app.tables.reasons import Why
from app.tables.text import checked_name, likeness
from app.web.people.device import Browser
from app.web.services import Services
from engine.refusal import Refusal

MOST_ON_A_DEVICE = 200


async def person_named(
    services: Services, browser: Browser, name: str, *, but_not: Collection[str] = ()
) -> str:
    """The id of the device's person with this name, who is created if there is none."""
    name, device = checked_name(name), browser.device

    def find(connection: Connection) -> str | None:
        known = people.people_on(connection, device.digest)
        for each in known:
            if likeness(each.name) == likeness(name) and each.id not in but_not:
                return each.id
        require_room(len(known))
        return None

    def find_or_create(connection: Connection) -> str:
        # Another request may have created them since the first look.
        people.lock_device(connection, device.digest)
        if not (person := find(connection)):
            person = credentials.new_person_id()
            people.create(connection, person, name, device)
        return person

    return await services.database.read(find) or await services.database.write(find_or_create)


async def person_for(
    services: Services, browser: Browser, code: str, member: int, name: str
) -> str:
    """The device's person who is, or will now be, this member. Nobody loses a member over it."""
    query = partial(access.members_on, code=code, device=browser.device.digest)
    taken = await services.database.read(query)
    theirs = next((person for person, each in taken.items() if each == member), None)
    return theirs or await person_named(services, browser, name, but_not=taken)


async def person_behind(
    services: Services, browser: Browser, code: str, secret: str
) -> tuple[int, str]:
    """The member that a table's token or key was issued for, and the device's person for them."""
    query = partial(access.member_behind, code=code, digest=credentials.digest(secret))
    found = await services.database.read(query)
    if found is None:
        raise Refusal(Why.BAD_LINK)
    return found[0], await person_for(services, browser, code, *found)


async def person_joining(services: Services, browser: Browser, name: str) -> str:
    """A tab that says who it is can use any name at a table. Otherwise the name decides."""
    if browser.named and browser.person:
        return browser.person.id
    return await person_named(services, browser, name)


def require_room(people_on_device: int) -> None:
    if people_on_device >= MOST_ON_A_DEVICE:
        raise Refusal(Why.DEVICE_FULL, most=MOST_ON_A_DEVICE)


@asynccontextmanager
async def acting_as(services: Services, browser: Browser, person: str) -> AsyncIterator[Visitor]:
    """A person who was created for this request is deleted again if the request is refused."""
    try:
        yield browser.visitor(person)
    except Refusal as refusal:
        # After these two, the request may have been committed all the same.
        unsure = refusal.reason in (Why.UNAVAILABLE, Why.RESTARTING)
        if not unsure and all(each.id != person for each in browser.people):
            await services.database.write(partial(people.delete_if_unused, person=person))
        raise


async def choose(services: Services, browser: Browser, person: str) -> None:
    """From now on, new tabs on this device open as this person."""
    known = [each.id for each in browser.people]
    if known[:1] != [person]:
        change = partial(people.choose, person=person, device=browser.device.digest)
        await services.database.write(change)
