"""An index for the search by name, which must find the few matches in which a seat was given."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("ix_seat_changes_change_match_id", "seat_changes", ["change", "match_id"])
