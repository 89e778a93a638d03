"""Fencing: a node that has lost a table's lease cannot write to that table."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Text, any_, bindparam, select
from sqlalchemy.dialects.postgresql import ARRAY

from app.storage import models


class Lease(NamedTuple):
    code: str
    epoch: int
    """Goes up each time that the table is loaded, on whichever node."""


class Fenced(Exception):
    """The lease is lost, so this attempt wrote nothing."""


_HELD = (
    select(models.Lease.table_code, models.Lease.epoch)
    .where(models.Lease.table_code == any_(bindparam("codes", type_=ARRAY(Text))))
    .where(models.Lease.node.is_not(None))
    .order_by(models.Lease.table_code)
    .with_for_update(read=True)
)


def lost_leases(connection: Connection, leases: Collection[Lease]) -> set[Lease]:
    """Also locks the leases that are still held, so that none is taken over before the commit."""
    if not leases:
        return set()
    held = connection.execute(_HELD, {"codes": [lease.code for lease in leases]})
    return set(leases) - {Lease(*row) for row in held}
