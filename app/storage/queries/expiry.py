"""Finds the tables that nobody uses any more. Each then ends its own match, if it can be loaded."""

from sqlalchemy import ColumnElement, Connection, delete, exists, false, func, select, update

from app.days import open_days
from app.storage.models import Action, Match, Table


def _unused_since(date: int) -> ColumnElement[bool]:
    """A meeting counts as a visit, so no table expires before its meeting."""
    return (Table.active_at < date) & (func.coalesce(Table.meeting, 0) < date)


def forgotten_tables(connection: Connection, before: int) -> list[str]:
    """Matches under way, and lobbies that never started one, untouched since `before`."""
    unfinished = (Table.status == "playing") | ((Table.status == "lobby") & ~Table.started)
    not_a_try = Table.daily.is_(None) | (Table.status != "playing")
    query = select(Table.code).where(unfinished, not_a_try, _unused_since(before))
    return list(connection.scalars(query))


def forgotten_tries(connection: Connection, before: int) -> list[str]:
    """Unfinished tries at a deal of the day that had closed by `before`, untouched since then."""
    late = Table.status == "playing", Table.daily < open_days(before)[0]
    return list(connection.scalars(select(Table.code).where(*late, _unused_since(before))))


def oldest_unplayed_lobbies(connection: Connection, before: int, limit: int) -> list[str]:
    """Lobbies that never started a match and are untouched since `before`, the oldest first."""
    unplayed = Table.status == "lobby", ~Table.started, _unused_since(before)
    query = select(Table.code).where(*unplayed).order_by(Table.active_at).limit(limit)
    return list(connection.scalars(query))


def release_tables(connection: Connection, before: int) -> None:
    """A table is kept for its matches. With none left, it is swept like a lobby that had none."""
    bare = ~exists().where(Match.table_code == Table.code)
    idle = Table.started, Table.status == "lobby", Table.active_at < before
    connection.execute(update(Table).where(*idle, bare).values(started=false()))


def abandon_unloadable(connection: Connection, code: str, before: int | None = None) -> None:
    """Ends the match of a table that cannot be loaded, unless it has been used since `before`.

    The match keeps its log, so that the fault can be studied. The table returns to its lobby.
    """
    forgotten = Table.code == code
    if before is not None:
        forgotten &= Table.active_at < before
    last_seen = connection.scalar(select(Table.active_at).where(forgotten).with_for_update())
    if last_seen is None:
        return
    length = select(func.count()).where(Action.match_id == Match.id).scalar_subquery()
    last_move = select(func.max(Action.at)).where(Action.match_id == Match.id).scalar_subquery()
    connection.execute(
        update(Match)
        .where(Match.id.in_(select(Table.match_id).where(forgotten)), Match.status == "playing")
        .values(status="abandoned", ended_at=func.coalesce(last_move, last_seen), length=length)
    )
    connection.execute(
        update(Table).where(forgotten).values(status="lobby", match_id=None, paused=False)
    )
    connection.execute(delete(Table).where(forgotten, ~Table.started))
