"""Erasing a person, or members of one table. Repeating either finishes an interrupted erasure."""

from collections.abc import Mapping
from functools import partial

from app.storage.queries import access, names, people
from app.storage.queries.tournaments import with_side_tables
from app.tables.interface import Erase
from app.tables.reasons import Why
from app.web.services import Services
from engine.refusal import Refusal


async def erase_person(services: Services, person: str) -> None:
    """The caller must then have the database wipe what was deleted."""
    for code, member in (
        await services.database.read(partial(access.memberships, person=person))
    ).items():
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
    database = services.database
    members = await database.read(partial(names.with_merged, code=code, members=members))
    request = Erase(tuple(members), person, dict(texts or {}))
    # Past matches come first, because the table's step deletes the way to find these members again.
    in_matches = partial(names.erase_from_matches, code=code, members=members)
    await database.write(in_matches)
    for each in await database.read(partial(with_side_tables, codes=[code])):
        try:
            await services.tables.ask(each, request)
        except Refusal as refusal:
            if refusal.reason not in (Why.TABLE_FAILED, Why.UNKNOWN_TABLE):
                raise
            # Such a table is in nobody's memory, so its rows are all there is to change.
            in_table = partial(names.erase_from_table, code=each, members=members, person=person)
            await database.write(partial(in_table, texts=request.texts))
    # Again, since a running match may have stored a name meanwhile.
    await database.write(in_matches)
