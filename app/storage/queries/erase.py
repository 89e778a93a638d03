"""Deletes matches and tables. A loaded table must be told first."""

from sqlalchemy import Connection, delete, select, update

from app.storage.models import Match, Table


def ended_before(connection: Connection, date: int, limit: int) -> list[str]:
    old = select(Match.id).where(Match.started_at < date, Match.ended_at < date)
    return list(connection.scalars(old.order_by(Match.started_at).limit(limit)))


def ended_at_table(connection: Connection, code: str, limit: int) -> list[str]:
    ended = select(Match.id).where(Match.table_code == code, Match.ended_at.is_not(None))
    return list(connection.scalars(ended.limit(limit)))


def delete_table(connection: Connection, code: str) -> None:
    """With its members, chat and side tables, and whatever matches are left."""
    connection.execute(delete(Match).where(Match.table_code == code))
    connection.execute(delete(Table).where((Table.code == code) | (Table.parent == code)))


def delete_matches(connection: Connection, ids: list[str]) -> int:
    """With their players, scores and logs. One that is being played stays. Returns how many."""
    ended = Match.id.in_(ids), Match.ended_at.is_not(None)
    showing = Table.code.in_(select(Match.table_code).where(*ended)), Table.match_id.in_(ids)
    connection.execute(update(Table).where(*showing).values(status="lobby", match_id=None))
    return connection.execute(delete(Match).where(*ended)).rowcount
