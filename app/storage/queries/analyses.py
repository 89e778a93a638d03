"""The coach's analyses. A row is first a node's claim on the work, and then holds the result."""

from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.storage.models import Analysis, Match

Status = Literal["running", "failed", "done"]


class Subject(NamedTuple):
    match_id: str
    seat: int


class Stored(NamedTuple):
    """What is known of a match, and of one seat's analysis if it has one that has not expired."""

    game: str
    rules_version: int
    players: int
    ended_at: int | None
    status: Status | None
    percent: int | None
    result: str | None


def _of(subject: Subject) -> ColumnElement[bool]:
    return (Analysis.match_id == subject.match_id) & (Analysis.seat == subject.seat)


def find(connection: Connection, subject: Subject, now: int) -> Stored | None:
    current = _of(subject) & (Analysis.expires_at.is_(None) | (Analysis.expires_at > now))
    found = connection.execute(
        select(Match.game, Match.rules_version, Match.players, Match.ended_at)
        .add_columns(Analysis.status, Analysis.percent, Analysis.result)
        .outerjoin(Analysis, current)
        .where(Match.id == subject.match_id)
    ).first()
    return Stored(*found) if found else None


def claim(connection: Connection, subject: Subject, now: int, until: int) -> bool:
    """Whether the caller may start the analysis. Of several at once, one may."""
    match = select(Match.id).where(Match.id == subject.match_id).with_for_update()
    if connection.scalar(match) is None:
        return False
    connection.execute(delete(Analysis).where(_of(subject), Analysis.expires_at <= now))
    if connection.scalar(select(Analysis.status).where(_of(subject))):
        return False
    row = {"status": "running", "percent": 0, "expires_at": until}
    connection.execute(insert(Analysis).values(**subject._asdict(), **row))
    return True


def report(connection: Connection, subject: Subject, **values: str | int | None) -> bool:
    """Updates a running analysis. False if its match was deleted, or another node finished it."""
    running = update(Analysis).where(_of(subject), Analysis.status == "running")
    return connection.execute(running.values(values)).rowcount > 0
