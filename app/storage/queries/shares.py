"""The secret of a shared link, which shows one match to people who are not members.

The secret is stored unhashed, so that every member can get the same link. A hash would protect
nothing, because anyone who can read this row can also read the match.
"""

from sqlalchemy import Connection, delete, insert, select

from app.storage.models import Match, Share


def secret_of(connection: Connection, match_id: str) -> str | None:
    return connection.scalar(select(Share.secret).where(Share.match_id == match_id))


def share(connection: Connection, match_id: str, secret: str) -> str | None:
    """Stores `secret` unless the match already has one, and returns the match's secret.

    Returns None if the match has not ended.
    """
    ended = select(Match.ended_at).where(Match.id == match_id).with_for_update()
    if connection.scalar(ended) is None:
        return None
    if (earlier := secret_of(connection, match_id)) is None:
        connection.execute(insert(Share).values(match_id=match_id, secret=secret))
    return earlier or secret


def withdraw(connection: Connection, match_id: str) -> None:
    connection.execute(delete(Share).where(Share.match_id == match_id))
