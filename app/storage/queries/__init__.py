"""Database queries, and writes to the rows that no loaded table owns."""

from typing import Any

from sqlalchemy import ColumnElement, String
from sqlalchemy.orm import InstrumentedAttribute


def unindexed(column: InstrumentedAttribute[Any]) -> ColumnElement[Any]:
    """Wraps a column so that no index can be used for it, which steers the planner to another."""
    return column + ("" if isinstance(column.type, String) else 0)
