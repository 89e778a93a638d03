"""Queries for admin sessions and the log of admin actions."""

from dataclasses import dataclass
from typing import Literal

import msgspec
from sqlalchemy import Connection, delete, insert, select

from app.storage.models import AdminAction, AdminSession

AdminEvent = Literal[
    "sign_in",
    "sign_out",
    "export",
    "watch_table",
    "close_table",
    "notice",
    "delete_match",
    "delete_table",
    "erase_name",
    "give_key",
    "give_table",
    "retention",
]


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One admin action. `address` is null if the server did it by itself."""

    n: int
    at: int
    action: AdminEvent
    subject: str
    address: str | None


def open_session(connection: Connection, digest: str, now: int, expires_at: int) -> None:
    connection.execute(delete(AdminSession).where(AdminSession.expires_at <= now))
    connection.execute(insert(AdminSession).values(digest=digest, expires_at=expires_at))


def is_open(connection: Connection, digest: str, now: int) -> bool:
    expiry = connection.scalar(select(AdminSession.expires_at).where(AdminSession.digest == digest))
    return expiry is not None and now < expiry


def close_session(connection: Connection, digest: str) -> None:
    connection.execute(delete(AdminSession).where(AdminSession.digest == digest))


def note(
    connection: Connection, at: int, action: AdminEvent, subject: str, address: str | None
) -> None:
    connection.execute(
        insert(AdminAction).values(at=at, action=action, subject=subject, address=address)
    )


def read_log(connection: Connection, limit: int, before: int | None = None) -> list[LogEntry]:
    """Returns a page of the log, newest first."""
    query = select(AdminAction).order_by(AdminAction.n.desc()).limit(limit)
    if before is not None:
        query = query.where(AdminAction.n < before)
    return [msgspec.convert(dict(row), LogEntry) for row in connection.execute(query).mappings()]
