"""Admin routes that find people and members. None shows a device or a key."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query
from sqlalchemy import Connection

from app.storage.queries.console import directory
from app.storage.queries.console.tables import TableSummary, table_summaries, titles_of
from app.storage.queries.history import Summary
from app.tables.reasons import Why
from app.tables.text import checked_name, searchable
from app.web.services import ServicesDep
from engine.refusal import Refusal

PERSON_ID = r"^[\w-]{1,64}$"

_PAGE = 25

Offset = Annotated[int, Query(ge=0, le=10**9, description="The `next` of the page before")]

router = APIRouter()


@dataclass(frozen=True)
class Found:
    """A person, or a member who belongs to no person. `names` are those that fit the search."""

    person: directory.KnownPerson | None
    member: directory.KnownMember | None
    names: list[str]
    tables: dict[str, str]
    """The title of each of their tables, by code."""


@dataclass(frozen=True)
class FoundBody:
    found: list[Found]
    next: int | None


@dataclass(frozen=True)
class Membership:
    table: TableSummary
    member: int
    names: list[str]


@dataclass(frozen=True)
class PersonSheet:
    """`next` is the `offset` of their older matches."""

    person: directory.KnownPerson
    tables: list[Membership]
    matches: list[Summary]
    next: int | None


def _next(offset: int, *lists: Sequence[object]) -> int | None:
    return offset + _PAGE if any(len(each) > _PAGE for each in lists) else None


def _find(connection: Connection, part: str, offset: int) -> FoundBody:
    """A page has some of the people by their usual names, and the members of some of the tables."""

    def fits(name: str) -> bool:
        return part in searchable(name)

    usual = [*directory.people_named(connection, fits).items()][offset:]
    codes = directory.latest_tables_with(connection, fits, offset + _PAGE + 1)[offset:]
    names = {person: {name} for person, name in usual[:_PAGE]}
    alone = []
    for members in directory.members_at(connection, codes[:_PAGE]).values():
        for each in members:
            if each.bot or not (fitting := list(filter(fits, each.names))):
                continue
            if each.person:
                names.setdefault(each.person, set()).update(fitting)
            else:
                alone.append(Found(None, each, fitting, titles_of(connection, [each.table])))
    tables = directory.members_of(connection, names)
    people = [
        Found(each, None, sorted(names[each.id]), titles_of(connection, [*tables[each.id]]))
        for each in directory.people(connection, names)
    ]
    return FoundBody([*people, *alone], _next(offset, usual, codes))


def _load_sheet(connection: Connection, person: str, offset: int) -> PersonSheet:
    found = directory.people(connection, [person])
    if not found:
        raise Refusal(Why.UNKNOWN_MEMBER)
    own = directory.members_of(connection, [person])[person]
    members = directory.members_at(connection, own)
    tables = [
        Membership(table, each.member, each.names)
        for table in table_summaries(connection, [*own])
        for each in members[table.code]
        if each.member == own[table.code]
    ]
    matches = directory.matches_of(connection, person, _PAGE + 1, offset)
    return PersonSheet(found[0], tables, matches[:_PAGE], _next(offset, matches))


@router.get("/people")
async def find_people(
    name: Annotated[str, Query(description="Part of a name, in any case, accents or not")],
    services: ServicesDep,
    offset: Offset = 0,
) -> FoundBody:
    """People, then members who belong to no person, by any name that they have had."""
    part = searchable(checked_name(name))
    return await services.database.read(partial(_find, part=part, offset=offset))


@router.get("/people/{person}")
async def show_person(
    person: Annotated[str, Path(pattern=PERSON_ID)], services: ServicesDep, offset: Offset = 0
) -> PersonSheet:
    """A person's tables, and the matches in which they had a seat."""
    return await services.database.read(partial(_load_sheet, person=person, offset=offset))
