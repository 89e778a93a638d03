"""Members who have said that they are programs."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "members", sa.Column("program", sa.Boolean(), nullable=False, server_default=sa.false())
    )
