"""What a table needs to last: a title, a door, a queue, and its members' keys."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for column in (
        sa.Column("title", sa.Text(), nullable=False, server_default=""),
        sa.Column("knock", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("rotation", sa.Text(), nullable=False, server_default="longest"),
        sa.Column("paused_by", sa.Integer()),
        sa.Column("other_options", sa.JSON(), nullable=False, server_default="{}"),
    ):
        op.add_column("tables", column)
    for column in (
        sa.Column("key_hashes", sa.JSON(), nullable=False, server_default="{}"),
        sa.Column("devices", sa.JSON(), nullable=False, server_default="{}"),
        sa.Column("knocking", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("sitting_out", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("place", sa.Integer()),
        sa.Column("queued", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("streak", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("won_last", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("members", column)
