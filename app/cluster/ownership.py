"""Queries about which node owns which table. They use PostgreSQL's clock, never a node's."""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    cast,
    delete,
    extract,
    func,
    or_,
    select,
    text,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from app.storage import fence
from app.storage.models import Lease, Node, Table

_NOW = cast(extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
_END_SESSIONS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :node AND usename = current_user"
)


class Owner(NamedTuple):
    node: str
    epoch: int


def enrol(connection: Connection, node: str, lease_ms: int) -> None:
    connection.execute(insert(Node).values(id=node, expires_at=_NOW + lease_ms))


def renew(connection: Connection, node: str, lease_ms: int) -> bool:
    """Renew all of a node's leases, with one row. False if the node was evicted, and has none."""
    renewal = update(Node).where(Node.id == node).values(expires_at=_NOW + lease_ms)
    return connection.execute(renewal).rowcount == 1


def resign(connection: Connection, node: str) -> None:
    _free(connection, Lease.node == node)
    connection.execute(delete(Node).where(Node.id == node))


def living_nodes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(Node.id).where(Node.expires_at > _NOW)))


def evict_the_dead(connection: Connection) -> None:
    """Delete the nodes whose lease has run out."""
    dead = Node.expires_at <= _NOW
    for node in connection.scalars(select(Node.id).where(dead).order_by(Node.id)).all():
        # End its sessions. No time-out frees the locks of a client that froze halfway through
        # sending a batch.
        connection.execute(_END_SESSIONS, {"node": node})
        # This and a renewal lock the same row, so only one of them can succeed.
        # The foreign key then frees all its tables.
        connection.execute(delete(Node).where(Node.id == node, dead))


def find_owner(connection: Connection, code: str, node: str, *, may_take: bool) -> Owner | None:
    """The table's living owner. If it has none and `may_take` is true, this node takes it.

    Each taking starts a new epoch. Returns None if the table is free and was not taken. Raises
    `NoResultFound` if there is no such table.
    """
    # Read first: locking the row of a table that is in use would wait for its owner's commit.
    owner, epoch, alive = connection.execute(
        select(Lease.node, Lease.epoch, Node.expires_at > _NOW)
        .select_from(Table)
        .outerjoin(Lease)
        .outerjoin(Node)
        .where(Table.code == code)
    ).one()
    if owner is not None and owner != node and alive:
        return Owner(owner, epoch)
    if not may_take:
        return None
    if owner not in (None, node):
        evict_the_dead(connection)
    taken = connection.scalar(
        insert(Lease)
        .values(table_code=code, node=node, epoch=1)
        .on_conflict_do_update(
            index_elements=[Lease.table_code],
            set_={"node": node, "epoch": Lease.epoch + 1},
            where=or_(Lease.node.is_(None), Lease.node == node),
        )
        .returning(Lease.epoch)
    )
    if taken is None:
        # Another node was quicker.
        return find_owner(connection, code, node, may_take=False)
    return Owner(node, taken)


def release(connection: Connection, leases: list[fence.Lease]) -> None:
    _free(connection, tuple_(Lease.table_code, Lease.epoch).in_(leases))


def _free(connection: Connection, which: ColumnElement[bool]) -> None:
    # Lock the rows in the same order as `fence.lost_leases`, so that a node cannot deadlock with
    # itself.
    connection.execute(
        select(Lease.epoch).where(which).order_by(Lease.table_code).with_for_update()
    )
    connection.execute(update(Lease).where(which).values(node=None))
