"""Reads the database for someone who is waiting. In an outage they are refused, and can retry."""

from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection

from app.storage.database import Database, Unreachable
from app.tables.reasons import Why
from engine.refusal import Refusal

T = TypeVar("T")


async def read_or_refuse(database: Database, query: Callable[[Connection], T]) -> T:
    try:
        return await database.read(query)
    except Unreachable:
        raise Refusal(Why.UNAVAILABLE) from None
