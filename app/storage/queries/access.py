"""What a credential opens, read from the database without loading any table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from sqlalchemy import ColumnElement, Connection, Select, and_, or_, select

from app.storage.models import Credential, Device, Match, Member, Table
from app.storage.queries.load import fetch, listed_status
from app.storage.rows import CredentialRow, Status

_OF_MEMBER = and_(Member.table_code == Credential.table_code, Member.id == Credential.member)
_STILL_HOLDS = Credential.holder == Member.holder


@dataclass(frozen=True)
class Caller:
    """The member that a credential opens. All the devices of one member are the same caller."""

    code: str
    member: int | None
    """None for a TV."""
    has_left: bool


@dataclass(frozen=True)
class Place:
    """One of a person's tables. `players` are the names in its seats."""

    code: str
    title: str
    game: str
    status: Status
    active_at: int
    meeting: int | None
    coming: bool | None
    players: list[str]
    solo: bool
    """Whether it has only ever been used by this person, to play against bots."""


def _opened_by(digests: Sequence[str]) -> Select[str]:
    """A key opens nothing by itself: it must first be traded for a token."""
    query = select(Credential.table_code).join(Member, _OF_MEMBER & _STILL_HOLDS)
    not_key = Credential.kind.not_in(("key", "admin_key"))
    readers = Member.status.in_(("present", "left"))
    return query.where(Credential.digest.in_(digests), not_key, readers)


def caller_at(connection: Connection, code: str, digests: Sequence[str]) -> Caller | None:
    facts = Credential.kind, Member.id, Member.status == "left"
    query = _opened_by(digests).with_only_columns(*facts).where(Credential.table_code == code)
    for kind, member, has_left in connection.execute(query.order_by(Credential.kind == "tv")):
        return Caller(code, None if kind == "tv" else member, has_left)
    return None


def may_read(digests: Sequence[str]) -> ColumnElement[bool]:
    """A condition on matches. Members read all of their table's. Those who left read the matches
    that ended while they were members. A TV reads none."""
    meanwhile = Match.ended_at.between(Member.joined_at, Member.left_at)
    here = Credential.table_code == Match.table_code, or_(Member.status == "present", meanwhile)
    theirs = _opened_by(digests).where(*here, Credential.kind != "tv").correlate(Match)
    # The first condition lets the database start from the few tables that these credentials open.
    return Match.table_code.in_(_opened_by(digests).correlate(None)) & theirs.exists()


def reader_of(connection: Connection, match_id: str, digests: Sequence[str]) -> Caller | None:
    """The member, if any, as whom one of these credentials may read this match."""
    readable = select(Match.table_code).where(Match.id == match_id, may_read(digests))
    code = connection.scalar(readable)
    return caller_at(connection, code, digests) if code else None


def members_of(person: str) -> Select[str, int]:
    """By table, the member that this person is, or was until they left."""
    return _opened_by([person]).with_only_columns(Credential.table_code, Member.id).correlate(None)


def _tables_of(person: str) -> Select[str]:
    """A deal of the day is played at a table too, but not at one that a person goes back to."""
    query = _opened_by([person]).join(Table, Table.code == Member.table_code)
    return query.where(Member.status == "present", Table.daily.is_(None)).correlate(None)


def tablemates(person: str) -> Select[str, str, int]:
    """The id and name of each other person at each of this one's tables, and its last use."""
    query = select(Credential.digest, Member.name, Table.active_at).select_from(Credential)
    query = query.join(Member, _OF_MEMBER & _STILL_HOLDS).join(
        Table, Table.code == Member.table_code
    )
    others = Credential.kind == "person", Credential.digest != person, Member.status == "present"
    return query.where(Credential.table_code.in_(_tables_of(person)), *others)


def places_of(connection: Connection, person: str) -> list[Place]:
    """The tables that a person has not left, the most recently used first."""
    codes = _tables_of(person)
    members = select(Member.table_code, Member.name, Member.seat, Member.bot)
    players, people = defaultdict(list), Counter[str]()
    for code, name, seat, bot in connection.execute(
        members.where(Member.table_code.in_(codes)).order_by(Member.seat)
    ):
        people[code] += bot is None
        if seat is not None:
            players[code].append(name)
    facts = Table.title, Table.game, listed_status(), Table.active_at, Table.meeting, Member.coming
    query = codes.add_columns(*facts, Table.started, Table.timing)
    query = query.order_by(Table.active_at.desc())
    places = []
    for row in connection.execute(query):
        code, title, game, status, active_at, meeting, coming, started, timing = row
        # A title, a date or a limit on turns shows that other people are expected.
        for_others = title or meeting or timing["turn_ms"]
        solo = started and people[code] == 1 and not for_others
        known = code, title, game, cast(Status, status), active_at, meeting, coming
        places.append(Place(*known, players[code], solo))
    return places


def memberships(connection: Connection, person: str) -> dict[str, int | None]:
    """By table, the person's member, whatever its status. None if a claimant holds it now."""
    query = select(Credential.table_code, Member.id, _STILL_HOLDS).join(Member, _OF_MEMBER)
    found = connection.execute(query.where(Credential.digest == person))
    return {code: member if holds else None for code, member, holds in found}


def member_behind(connection: Connection, code: str, digest: str) -> tuple[int, str] | None:
    """The id and name of the member that this credential was issued for, even if it has lapsed."""
    query = select(Member.id, Member.name).select_from(Credential).join(Member, _OF_MEMBER)
    wanted = Credential.table_code == code, Credential.digest == digest
    return connection.execute(query.where(*wanted)).first()


def members_on(connection: Connection, code: str, device: str) -> dict[str, int]:
    """By person, the members that this device's people have at this table, once admitted."""
    query = select(Device.person, Credential.member).select_from(Credential)
    query = query.join(Device, Credential.digest == Device.person)
    wanted = Device.digest == device, Credential.table_code == code, Member.status != "visitor"
    return dict(connection.execute(query.join(Member, _OF_MEMBER).where(*wanted)).all())


def companions_of(connection: Connection, code: str, member: int) -> list[tuple[int, str]]:
    theirs = Member.table_code == code, Member.plays_on == member, Member.status == "present"
    return [*connection.execute(select(Member.id, Member.name).where(*theirs))]


def vouch(connection: Connection, code: str, digest: str) -> tuple[CredentialRow, str] | None:
    """The credential and its member's name, if it opens this table now."""
    here = Credential.table_code == code, Member.status == "present"
    name = connection.scalar(_opened_by([digest]).with_only_columns(Member.name).where(*here))
    own = (Credential.table_code == code) & (Credential.digest == digest)
    return None if name is None else (fetch(connection, CredentialRow, own)[0], name)
