"""The secret of the link that shows one match to people who are not members.

It is kept as it is, so that every member can hand out the same link. Hashing it would protect
nothing: whoever reads this row can read the match.
"""

from sqlalchemy import Connection, delete, insert, select

from app.storage.models import Match, Share


def secret_of(connection: Connection, match_id: str) -> str | None:
    return connection.scalar(select(Share.secret).where(Share.match_id == match_id))


def share(connection: Connection, match_id: str, secret: str) -> str | None:
    """Returns the match's secret: this one, unless it had one. None if the match has not ended."""
    ended = select(Match.ended_at).where(Match.id == match_id).with_for_update()
    if connection.scalar(ended) is None:
        return None
    if (earlier := secret_of(connection, match_id)) is None:
        connection.execute(insert(Share).values(match_id=match_id, secret=secret))
    return earlier or secret


def withdraw(connection: Connection, match_id: str) -> None:
    connection.execute(delete(Share).where(Share.match_id == match_id))
