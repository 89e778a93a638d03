"""Queries over what is stored, and changes to rows that no live table owns."""

from typing import Any

from sqlalchemy import ColumnElement, String
from sqlalchemy.orm import InstrumentedAttribute


def unindexed(column: InstrumentedAttribute[Any]) -> ColumnElement[Any]:
    """The same value, in a form that no index can serve, so that the planner picks a better one."""
    return column + ("" if isinstance(column.type, String) else 0)
