"""People and their devices. No table owns these rows, so they are written directly."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from app.clock import DAY_MS
from app.storage.models import Credential, Device, Person

MOST_DEVICES = 50
"""How many devices one person can be signed in on."""
IDLE_DAYS = 30


@dataclass(frozen=True)
class SignedIn:
    """A person who is signed in on a device."""

    id: str
    name: str
    language: str | None
    large_print: bool | None
    has_key: bool
    site: str
    """The host and port in the browser's address bar, when it last changed something."""
    seen_at: int


@dataclass(frozen=True)
class Sighting:
    """A device, as one of its requests shows it."""

    digest: str
    label: str
    site: str
    date: int


def people_on(connection: Connection, device: str) -> list[SignedIn]:
    """Whoever was chosen last comes first."""
    own = Person.id, Person.name, Person.language, Person.large_print
    query = select(*own, Person.key_digest.is_not(None), Device.site, Device.seen_at).join(Device)
    found = connection.execute(query.where(Device.digest == device).order_by(Device.rank.desc()))
    return [SignedIn(*row) for row in found]


def devices_of(connection: Connection, person: str) -> list[tuple[str, str, int]]:
    """The digest, label and last use of each device, the most recently used first."""
    query = select(Device.digest, Device.label, Device.seen_at).where(Device.person == person)
    return [*connection.execute(query.order_by(Device.seen_at.desc(), Device.digest))]


def lock_device(connection: Connection, device: str) -> None:
    """Others who ask wait until this transaction ends. SQLite has one writer at a time anyway."""
    if connection.dialect.name != "sqlite":
        # A new device has no row to lock.
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(device))))


def create(connection: Connection, person: str, name: str, device: Sighting) -> None:
    connection.execute(insert(Person).values(id=person, name=name, created_at=device.date))
    sign_in(connection, person, device)


def sign_in(connection: Connection, person: str, device: Sighting) -> None:
    """Put a person on a device, after its other people. Their least used devices make room."""
    # On PostgreSQL, this lock makes other sign-ins of this person, and their erasure, wait.
    if not connection.scalar(select(Person.id).where(Person.id == person).with_for_update()):
        return
    others = [key for key, _, _ in devices_of(connection, person) if key != device.digest]
    for digest in (device.digest, *others[MOST_DEVICES - 1 :]):
        sign_out(connection, person, digest)
    rank = connection.scalar(
        select(func.min(Device.rank) - 1).where(Device.digest == device.digest)
    )
    facts = {"label": device.label, "site": device.site, "seen_at": device.date, "rank": rank or 0}
    connection.execute(insert(Device).values(digest=device.digest, person=person, **facts))


def choose(connection: Connection, person: str, device: str) -> None:
    """New tabs on the device open as this person, unless they have just been signed out of it."""
    rank = connection.scalar(select(func.max(Device.rank) + 1).where(Device.digest == device))
    chosen = update(Device).where(Device.digest == device, Device.person == person)
    connection.execute(chosen.values(rank=rank or 0))


def sign_out(connection: Connection, person: str, device: str) -> None:
    connection.execute(delete(Device).where(Device.digest == device, Device.person == person))


def note_use(connection: Connection, device: Sighting) -> None:
    used = update(Device).values(seen_at=device.date, site=device.site)
    connection.execute(used.where(Device.digest == device.digest))


def change(connection: Connection, person: str, fields: dict[str, object]) -> None:
    connection.execute(update(Person).where(Person.id == person).values(fields))


def with_key(connection: Connection, digest: str) -> tuple[str, str] | None:
    """The id and name of the person whose key has this hash."""
    query = select(Person.id, Person.name).where(Person.key_digest == digest)
    return connection.execute(query).first()


def delete_person(connection: Connection, person: str) -> None:
    connection.execute(delete(Person).where(Person.id == person))


def delete_if_unused(connection: Connection, person: str) -> None:
    """For a person who was created for a request that was then refused."""
    unused = ~exists().where(Credential.digest == person)
    connection.execute(delete(Person).where(Person.id == person, unused))


def delete_unreachable(connection: Connection, before: int) -> None:
    """Deletes devices not used since `before`, then people who have neither device nor key."""
    connection.execute(delete(Device).where(Device.seen_at < before))
    on_no_device = ~exists().where(Device.person == Person.id)
    connection.execute(delete(Person).where(Person.key_digest.is_(None), on_no_device))


def delete_idle(connection: Connection, now: int) -> None:
    """Deletes people who have no table and have not come lately. Anyone can create such people."""
    before = now - IDLE_DAYS * DAY_MS
    lately = exists().where(Device.person == Person.id, Device.seen_at > before)
    has_table = exists().where(Credential.digest == Person.id)
    connection.execute(delete(Person).where(Person.created_at < before, ~lately, ~has_table))
