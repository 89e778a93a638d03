"""Which nodes are alive, and which of them owns each table. A single process uses neither."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_nodes")),
    )
    op.create_table(
        "leases",
        sa.Column("table_code", sa.Text(), nullable=False),
        sa.Column("node", sa.Text(), nullable=True),
        sa.Column("epoch", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_code"], ["tables.code"], name=op.f("fk_leases_table_code"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["node"], ["nodes.id"], name=op.f("fk_leases_node"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("table_code", name=op.f("pk_leases")),
    )
    op.create_index("ix_leases_node", "leases", ["node"])
