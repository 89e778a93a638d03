"""TVs: those that wait to be paired, and those that a member has paired."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("members", sa.Column("tvs", sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "tv_pairings",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("table_code", sa.Text()),
        sa.PrimaryKeyConstraint("code", name=op.f("pk_tv_pairings")),
    )
