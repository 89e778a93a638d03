"""TV pairings. They are in the database, so the TV and the phone can be on different nodes."""

from sqlalchemy import Connection, delete, insert, select, update

from app.storage.models import TvPairing


def open_pairing(connection: Connection, code: str, digest: str, now: int, until: int) -> bool:
    """Stores a new pairing, and deletes expired ones. Returns False if the code is in use."""
    connection.execute(delete(TvPairing).where(TvPairing.expires_at <= now))
    if connection.scalar(select(TvPairing.code).where(TvPairing.code == code)):
        return False
    connection.execute(insert(TvPairing).values(code=code, digest=digest, expires_at=until))
    return True


def find_pairing(connection: Connection, code: str, now: int) -> tuple[str, str | None] | None:
    """Returns the hash of the TV's token, and its table's code if it has been paired."""
    query = select(TvPairing.digest, TvPairing.table_code)
    found = connection.execute(query.where(TvPairing.code == code, TvPairing.expires_at > now))
    return found.first()


def complete_pairing(connection: Connection, code: str, table_code: str, until: int) -> None:
    paired = update(TvPairing).values(table_code=table_code, expires_at=until)
    connection.execute(paired.where(TvPairing.code == code))
