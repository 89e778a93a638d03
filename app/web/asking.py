"""For work that spans several tables, and must go on if one of them is broken or deleted."""

from app.tables.interface import Request, Tables
from app.tables.reasons import Why
from engine.refusal import Refusal


async def ask_if_loadable(tables: Tables, code: str, request: Request[None]) -> bool:
    """Returns False if the table cannot be loaded, or no longer exists.

    It is then in no process's memory, so the caller may change its rows directly.
    """
    try:
        await tables.ask(code, request)
    except Refusal as refusal:
        if refusal.reason in (Why.TABLE_FAILED, Why.UNKNOWN_TABLE):
            return False
        raise
    return True
