"""Who is who, for the console: people, and every member whose name is still stored."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache

from sqlalchemy import Connection, Select, func, null, or_, select

from app.storage.models import (
    ChatLine,
    Credential,
    Device,
    Match,
    Member,
    Person,
    Player,
    SeatChange,
    Table,
)
from app.storage.queries.history import LOOK_AHEAD, Summary, summaries
from app.storage.queries.names import alias

Fits = Callable[[str], bool]
"""A test of a name. Neither database can compare names as people do, so that is done in Python."""

_NAMES: tuple[Select[str, int, str, str | None], ...] = (
    select(Member.table_code, Member.id, Member.name, Member.bot),
    select(Match.table_code, Player.member, Player.name, Player.bot).join(Player),
    select(Match.table_code, SeatChange.member, SeatChange.name, null()).join(SeatChange),
    select(ChatLine.table_code, ChatLine.member, ChatLine.name, null()),
)
"""Every place that says: at this table, this member had this name. The first is the present one."""

_HELD = (
    (Credential.kind == "person")
    & (Credential.table_code == Member.table_code)
    & (Credential.member == Member.id)
)
"""Joins a member to each person who has held it, including one who lost it to a claim."""
_HOLDS = _HELD & (Credential.holder == Member.holder)
"""Joins a member to the people who hold it now."""

# Rows are fetched a few at a time. Each fetch releases the GIL, so live moves are not held up.
_STREAM = {"yield_per": 100}
_VALUES_A_QUERY = 500


@dataclass
class KnownMember:
    """A member, even one whom their table has forgotten, and whom only matches or chat name."""

    table: str
    member: int
    name: str
    names: list[str] = field(default_factory=list)
    """All that they have been called at this table. It is empty once they are erased."""
    bot: bool = False
    person: str | None = None


@dataclass(frozen=True)
class KnownPerson:
    """`seen_at` is when one of their devices was last used, to within a day."""

    id: str
    name: str
    created_at: int
    seen_at: int | None


@dataclass(frozen=True)
class Participant:
    """Someone who had a seat in a match. `seat` is null if it was given to someone else."""

    member: int
    name: str
    seat: int | None


def tables_with(connection: Connection, fits: Fits) -> list[str]:
    """The tables at which someone has had such a name, the most recently used first."""
    fits, codes = cache(fits), set[str]()
    for place in _NAMES:
        code, _, name, _ = place.selected_columns
        distinct = connection.scalars(select(name).distinct(), execution_options=_STREAM)
        if spellings := set(filter(fits, distinct)):
            query = place.with_only_columns(code, name).distinct()
            if len(spellings) <= _VALUES_A_QUERY:
                query = query.where(name.in_(spellings))
            found = connection.execute(query, execution_options=_STREAM)
            codes.update(table for table, spelling in found if spelling in spellings)
    dates = [
        (-date, code)
        for some in _batches(codes)
        for code, date in connection.execute(
            select(Table.code, Table.active_at).where(Table.code.in_(some), Table.parent.is_(None))
        )
    ]
    return [code for _, code in sorted(dates)]


def latest_tables_with(connection: Connection, fits: Fits, count: int) -> list[str]:
    """A common name is at enough of the latest tables, which spares reading every name."""
    latest = (
        select(Table.code)
        .where(Table.parent.is_(None))
        .order_by(Table.active_at.desc(), Table.code)
    )
    near = members_at(connection, connection.scalars(latest.limit(count * LOOK_AHEAD)).all())
    found = [
        code
        for code, members in near.items()
        if any(fits(name) for each in members for name in each.names)
    ]
    enough = len(found) >= count or len(near) < count * LOOK_AHEAD
    return (found if enough else tables_with(connection, fits))[:count]


def members_at(connection: Connection, codes: Iterable[str]) -> dict[str, list[KnownMember]]:
    """By table, everyone who is or was a member."""
    known: dict[str, dict[int, KnownMember]] = {code: {} for code in codes}
    seen = set[tuple[str, int, str]]()
    for some in _batches(known):
        for place in _NAMES:
            query = place.where(place.selected_columns[0].in_(some)).distinct()
            for code, n, name, bot in connection.execute(query, execution_options=_STREAM):
                member = known[code].setdefault(n, KnownMember(code, n, name))
                member.bot |= bot is not None
                if name != alias(n) and (code, n, name) not in seen:
                    seen.add((code, n, name))
                    member.names.append(name)
        holders = select(Member.table_code, Member.id, Credential.digest).join(Credential, _HOLDS)
        # When a person expires, their tables keep the credentials that named them.
        holders = holders.join(Person, Person.id == Credential.digest)
        oldest_last = holders.where(Member.table_code.in_(some)).order_by(Credential.n.desc())
        for code, n, person in connection.execute(oldest_last):
            known[code][n].person = person
    return {code: [there[n] for n in sorted(there)] for code, there in known.items()}


def people_named(connection: Connection, fits: Fits) -> dict[str, str]:
    """The usual names of such people, by id, the newest first."""
    query = select(Person.id, Person.name).order_by(Person.created_at.desc(), Person.id)
    found = connection.execute(query, execution_options=_STREAM)
    return {person: name for person, name in found if fits(name)}


def people(connection: Connection, ids: Collection[str]) -> list[KnownPerson]:
    """The most recently seen first."""
    seen = select(func.max(Device.seen_at)).where(Device.person == Person.id).scalar_subquery()
    query = select(Person.id, Person.name, Person.created_at, seen)
    rows = (
        row
        for some in _batches(ids)
        for row in connection.execute(query.where(Person.id.in_(some)))
    )
    return sorted((KnownPerson(*row) for row in rows), key=lambda each: -(each.seen_at or 0))


def members_of(connection: Connection, ids: Collection[str]) -> dict[str, dict[str, int]]:
    """By person, their member at each table, the most recently used table first.

    One that a claimant holds now counts too, since it still has this person's name and words.
    """
    query = select(Credential.digest, Member.table_code, Member.id).select_from(Member)
    query = query.join(Credential, _HELD).join(Table, Table.code == Member.table_code)
    found: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for some in _batches(ids):
        theirs = query.where(Credential.digest.in_(some)).order_by(Table.active_at.desc())
        for person, code, member in connection.execute(theirs):
            found[person][code] = member
    return found


def matches_of(connection: Connection, person: str, limit: int, offset: int) -> list[Summary]:
    """The matches in which a person had a seat, even one that they gave up. Newest first."""
    seated = select(Player.seat).where(Player.match_id == Match.id, Player.member == Member.id)
    left = select(SeatChange.n).where(
        SeatChange.match_id == Match.id, SeatChange.member == Member.id
    )
    query = (
        select(Match.id)
        .join(Member, Member.table_code == Match.table_code)
        .join(Credential, _HOLDS)
        .where(Credential.digest == person, or_(seated.exists(), left.exists()))
        .order_by(Match.started_at.desc(), Match.id.desc())
    )
    return summaries(connection, connection.scalars(query.limit(limit).offset(offset)).all())


def participants(connection: Connection, match_id: str) -> list[Participant]:
    earlier = select(SeatChange.member, SeatChange.name, null()).order_by(SeatChange.n)
    seated = select(Player.member, Player.name, Player.seat)
    rows = [
        *connection.execute(earlier.where(SeatChange.match_id == match_id)),
        *connection.execute(seated.where(Player.match_id == match_id)),
    ]
    return list({member: Participant(member, name, seat) for member, name, seat in rows}.values())


def _batches(values: Iterable[str]) -> list[list[str]]:
    """Both databases limit how many values a query can have."""
    listed = list(values)
    return [listed[n : n + _VALUES_A_QUERY] for n in range(0, len(listed), _VALUES_A_QUERY)]
