"""Replays that are shared by a link, and an index for the console's pages about tables."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_shares")),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_shares_match_id"), ondelete="CASCADE"
        ),
    )
    op.create_index("ix_matches_of_table", "matches", ["table_code", "started_at", "id", "length"])
    op.drop_index("ix_matches_table_code", "matches")
