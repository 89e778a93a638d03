"""Put spaces for the apostrophes and dashes in the search names that version 0.1.0 stored."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_APOSTROPHES_AND_DASHES = "'’‘ʼ`′-‐‑‒–—−"


def upgrade() -> None:
    players = sa.table("match_players", sa.column("search_name", sa.Text()))
    name = players.c.search_name
    for mark in _APOSTROPHES_AND_DASHES:
        spaced = sa.func.replace(name, mark, " ")
        op.execute(players.update().where(name.contains(mark)).values(search_name=spaced))
