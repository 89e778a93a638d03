"""The size that counts against `TABLEE_MAX_DATABASE_MB`."""

from contextlib import closing

from sqlalchemy import delete, insert

from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.models import AdminAction
from app.storage.queries.usage import read_usage


async def test_it_falls_as_soon_as_rows_are_deleted(database_url):
    with closing(Database(database_url)) as database:
        migrate(database)
        rows = [{"n": n, "at": n, "action": "notice", "subject": "x" * 1000} for n in range(5000)]
        await database.write(lambda connection: connection.execute(insert(AdminAction), rows))
        assert 4_500_000 < (await database.read(read_usage)).size < 6_500_000

        oldest = delete(AdminAction).where(AdminAction.n < 4000)
        await database.write(lambda connection: connection.execute(oldest))
        assert 600_000 < (await database.read(read_usage)).size < 1_600_000
