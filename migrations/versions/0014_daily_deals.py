"""The deal of the day, and each person's one try at it."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("seed", sa.Text(), nullable=False),
    )
    op.create_table(
        "daily_tries",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("table_code", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], ondelete="CASCADE"),
    )
    op.create_index("ix_daily_tries_person", "daily_tries", ["person"])
    op.add_column("tables", sa.Column("daily", sa.Text()))
    op.create_index("ix_tables_daily", "tables", ["daily"])
