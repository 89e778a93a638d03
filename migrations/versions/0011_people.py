"""People and their devices. A member gets a status, and each credential gets a row of its own."""

import time
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_BATCH = 2000


def upgrade() -> None:
    _create_people()
    credentials = op.create_table(
        "credentials",
        sa.Column("table_code", sa.Text(), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("member", sa.Integer(), nullable=False),
        sa.Column("holder", sa.Integer(), nullable=False),
        sa.Column("device", sa.Text()),
        sa.Column("n", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["table_code"], ["tables.code"], ondelete="CASCADE"),
    )
    op.create_index("ix_credentials_digest", "credentials", ["digest"])

    op.add_column("match_players", sa.Column("counts_for", sa.Integer()))
    op.execute("UPDATE match_players SET counts_for = member WHERE bot IS NULL")

    op.execute("ALTER TABLE tables RENAME COLUMN host TO owner")
    for column in (
        sa.Column("closed_by", sa.Text()),
        sa.Column("closed_reason", sa.Text(), nullable=False, server_default=""),
        sa.Column("deputy", sa.Integer()),
        sa.Column("host_missing_since", sa.BigInteger()),
    ):
        op.add_column("tables", column)
    nobody = "NOT EXISTS (SELECT 1 FROM members WHERE table_code = code AND NOT gone)"
    logged = "SELECT subject FROM admin_log WHERE action IN ('close_table', 'delete_table')"
    closer = f"CASE WHEN code IN ({logged}) THEN 'admin' ELSE 'host' END"
    op.execute(f"UPDATE tables SET closed_by = {closer} WHERE locked AND {nobody}")

    _convert_members(credentials)


def _create_people() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("large_print", sa.Boolean()),
        sa.Column("key_digest", sa.Text()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_people_key_digest", "people", ["key_digest"])
    op.create_table(
        "devices",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], ondelete="CASCADE"),
    )
    op.create_index("ix_devices_person", "devices", ["person"])


def _convert_members(credentials: sa.Table) -> None:
    """Nearly every column changes, so the rows are copied into a new table."""
    connection, now = op.get_bind(), round(time.time() * 1000)
    op.execute("CREATE TABLE former_members AS SELECT * FROM members")
    op.drop_table("members")
    members = _create_members()
    documents = dict.fromkeys(("tokens", "devices", "key_hashes", "tvs", "acked"), sa.JSON)
    query = sa.text(
        "SELECT m.*, t.owner, t.active_at, (SELECT count(*) FROM matches JOIN match_players"
        " ON match_id = matches.id WHERE matches.table_code = t.code AND member = m.id"
        " AND matches.status = 'finished') AS played,"
        " (SELECT max(ended_at) FROM matches WHERE matches.table_code = t.code) AS last_end"
        " FROM former_members m JOIN tables t ON t.code = m.table_code"
    ).columns(**documents)
    for batch in connection.execute(query).partitions(_BATCH):
        connection.execute(members.insert(), [_member(old, members, now) for old in batch])
        if rows := [row for old in batch for row in _credentials(old)]:
            connection.execute(credentials.insert(), rows)
    op.drop_table("former_members")


def _create_members() -> sa.Table:
    flags = "new", "knocking", "sitting_out", "untimed", "won_last"
    counts = "holder", "matches", "wins", "streak"
    optional = "claims", "seat", "queued", "place", "plays_on", "returns_to", "merged_into"
    return op.create_table(
        "members",
        sa.Column("table_code", sa.Text(), primary_key=True),
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "status")),
        *(sa.Column(name, sa.Text()) for name in ("bot", "colour", "away")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in flags),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in counts),
        *(sa.Column(name, sa.Integer()) for name in optional),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("joined_at", "seen_at")),
        sa.Column("left_at", sa.BigInteger()),
        sa.Column("acked", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["table_code"], ["tables.code"], ondelete="CASCADE"),
    )


def _member(old: Any, members: sa.Table, now: int) -> dict[str, object]:
    """When someone left was not stored, so they keep every match that has ended so far."""
    row = {name: old._mapping.get(name) for name in members.columns.keys()}  # noqa: SIM118
    if old.away == "removed":
        status = "removed"
    elif old.gone:
        status = "left"
    else:
        status = "visitor" if old.knocking or old.claims is not None else "present"
    is_owner = old.id == old.owner
    if is_owner and old.away == "left" and old.sitting_out:
        # This combination meant that a deputy had taken the owner's seat.
        row |= {"away": "removed", "sitting_out": False}
    if old.gone:
        row |= {"away": None, "knocking": False, "claims": None}
    return row | {
        "status": status,
        "holder": max(len(old.tokens) - 1, 0),
        "joined_at": 0,
        "left_at": (old.last_end or 0) if status == "left" else None,
        # An owner's 30 days of absence count from just before the upgrade.
        "seen_at": max(old.active_at, now - 600_000) if is_owner else old.active_at,
        "queued": old.queued if old.wants_seat and not old.gone else None,
        "matches": old.played,
        "merged_into": None,
    }


def _credentials(old: Any) -> Iterator[dict[str, object]]:
    by_kind = [
        *(("token", digest, holder) for holder, digest in enumerate(old.tokens)),
        *(("token", digest, holder) for digest, holder in old.devices.items()),
        *(("key", digest, holder) for digest, holder in old.key_hashes.items()),
        *(("tv", digest, max(len(old.tokens) - 1, 0)) for digest in old.tvs),
    ]
    for n, (kind, digest, holder) in enumerate(by_kind):
        own = {"digest": digest, "kind": kind, "holder": holder, "n": n}
        yield own | {"table_code": old.table_code, "member": old.id, "device": None}
