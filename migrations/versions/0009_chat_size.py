"""Deletes the chat lines that are past a table's limit of 48 kB, and so were no longer shown."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    size = "length(CAST(text AS BLOB))" if on_sqlite else "octet_length(text)"
    newest_first = "PARTITION BY table_code ORDER BY n DESC"
    sized = f"SELECT table_code, slot, sum({size}) OVER ({newest_first}) AS bytes FROM chat_lines"
    too_old = f"SELECT table_code, slot FROM ({sized}) AS sized WHERE bytes > 48000"
    op.execute(sa.text(f"DELETE FROM chat_lines WHERE (table_code, slot) IN ({too_old})"))
