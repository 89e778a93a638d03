"""Tournaments with their side tables, seasons, and the next meeting."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("table_code", sa.Text(), primary_key=True),
        sa.Column("n", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("seatings", sa.JSON(), nullable=False),
        sa.Column("ranking", sa.JSON(), nullable=False),
        sa.Column("stopped", sa.JSON(), nullable=False),
        sa.Column("took_part", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["table_code"], ["tables.code"], ondelete="CASCADE"),
    )
    for column in (
        sa.Column("parent", sa.Text()),
        sa.Column("tournament", sa.Integer()),
        sa.Column("tournaments", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("seasons", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("meeting", sa.BigInteger()),
    ):
        op.add_column("tables", column)
    op.create_index("ix_tables_parent", "tables", ["parent"])
    op.add_column("matches", sa.Column("tournament", sa.Integer()))
    op.add_column("members", sa.Column("coming", sa.Boolean()))
