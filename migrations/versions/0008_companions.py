"""Members who play on another's device, and members whose turns have no limit."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for column in (
        sa.Column("plays_on", sa.Integer()),
        sa.Column("untimed", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("members", column)
