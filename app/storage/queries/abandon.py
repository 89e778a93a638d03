"""Ends the abandoned match of a table that cannot be loaded. Other tables end their own."""

from sqlalchemy import Connection, delete, func, select, update

from app.storage.models import Action, Match, Table


def abandon_unloadable(connection: Connection, code: str, before: int) -> None:
    """The match keeps its log, so that the fault can be studied. The table returns to its lobby."""
    forgotten = (Table.code == code) & (Table.active_at < before)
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
