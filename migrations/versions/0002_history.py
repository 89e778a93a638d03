"""What the admin console needs: indexes over past matches, sessions, and a log of its actions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("winning_seats", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute(
        "UPDATE matches SET winning_seats = (SELECT coalesce(sum(1 << seat), 0)"
        " FROM match_players WHERE match_id = matches.id AND won)"
    )
    op.create_index("ix_matches_newest", "matches", ["started_at", "id", "game", "status"])
    op.create_index(
        "ix_matches_outcomes",
        "matches",
        ["game", "status", "players", "first_seat", "winning_seats", "started_at", "ended_at"],
    )
    op.create_index("ix_match_players_names", "match_players", ["search_name", "match_id"])
    op.create_table(
        "admin_sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_admin_sessions")),
    )
    op.create_table(
        "admin_log",
        sa.Column("n", sa.Integer(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("n", name=op.f("pk_admin_log")),
    )
