"""Erasing a person, or members of one table. Repeating either finishes an interrupted erasure."""

from collections.abc import Mapping
from functools import partial

from app.storage.queries import access, names, people
from app.storage.queries.tournaments import side_tables_of
from app.tables.interface import Erase
from app.web.asking import ask_if_loadable
from app.web.services import Services


async def erase_person(services: Services, person: str) -> None:
    """The caller must then have the database wipe what was deleted."""
    memberships = await services.database.read(partial(access.memberships, person=person))
    for code, member in memberships.items():
        await erase_members(services, code, [] if member is None else [member], person=person)
    await services.database.write(partial(people.delete_person, person=person))


async def erase_members(
    services: Services,
    code: str,
    members: list[int],
    *,
    person: str | None = None,
    texts: Mapping[str, str] | None = None,
) -> None:
    """Members whose lines of the standings were merged into theirs are erased too."""
    members = await services.database.read(partial(names.with_merged, code=code, members=members))
    request = Erase(tuple(members), person, dict(texts or {}))
    # The table does not go first, because its step deletes the way to find these members again.
    await _erase_from_matches(services, code, request)
    await _erase_from_table(services, code, request)
    # Meanwhile, the table may have dealt or stored a match with their names.
    await _erase_from_matches(services, code, request)


async def _erase_from_matches(services: Services, code: str, request: Erase) -> None:
    """From a table's stored matches, and from the side tables that play some of them."""
    database = services.database
    for side in await database.read(partial(side_tables_of, codes=[code])):
        await _erase_from_table(services, side, request)
    await database.write(partial(names.erase_from_matches, code=code, members=request.members))


async def _erase_from_table(services: Services, code: str, request: Erase) -> None:
    if not await ask_if_loadable(services.tables, code, request):
        members, person, texts = request.members, request.person, request.texts
        await services.database.write(
            partial(names.erase_from_table, code=code, members=members, person=person, texts=texts)
        )
