"""Streaming all the matches that a search finds, as CSV or JSON."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime
from functools import partial

import msgspec
from sqlalchemy import Connection

from app.storage.database import Database
from app.storage.queries.history import Cursor, Search, Summary, find_matches
from app.web.spreadsheet import BYTE_ORDER_MARK, Cell, as_text, lines
from engine import games

PAGE = 200

# Nearly every match id and table code has a digit, but only these few look like a number.
_CONVERTED_ID = re.compile(r"^\d+(e\d+)?$", re.I)


async def as_json(database: Database, search: Search) -> AsyncIterator[bytes]:
    yield b'{"matches":['
    comma = b""
    async for page in _pages(database, search, lambda found: msgspec.json.encode(found)[1:-1]):
        yield comma + page
        comma = b","
    yield b"]}"


async def as_csv(database: Database, search: Search, separator: str) -> AsyncIterator[bytes]:
    """One row for each match."""
    seats = max(game.players[-1] for game in games.EDITIONS)
    head = ["id", "table", "game", "status", "started_utc", "ended_utc", "actions", "winners"]
    head += [f"{what}_{seat + 1}" for seat in range(seats) for what in ("player", "score")]
    head += [*(f"bot_{seat + 1}" for seat in range(seats)), "table_title"]

    yield BYTE_ORDER_MARK + lines([head], separator)
    async for page in _pages(
        database, search, lambda found: lines([_row(m, seats) for m in found], separator)
    ):
        yield page


async def _pages(
    database: Database, search: Search, encode: Callable[[list[Summary]], bytes]
) -> AsyncIterator[bytes]:
    """Yields the encoded matches, a page at a time.

    No database connection is held between pages, so a slow download blocks nothing else.
    """

    def read(connection: Connection, after: Cursor | None) -> tuple[list[Summary], bytes]:
        found = find_matches(connection, search, PAGE, after)
        return found, encode(found)

    found, page = await database.read(partial(read, after=None))
    while found:
        yield page
        # This lets the event loop notice that the client has disconnected.
        await asyncio.sleep(0)
        found, page = await database.read(partial(read, after=(found[-1].started_at, found[-1].id)))


def _row(match: Summary, seats: int) -> list[Cell]:
    winners = " & ".join(match.players[seat] for seat in match.winners)
    row: list[Cell] = [as_text(each, _CONVERTED_ID) for each in (match.id, match.table)]
    row += [match.game, match.status]
    row += [_utc(match.started_at), _utc(match.ended_at), match.length, as_text(winners)]
    for name, score in zip(match.players, match.scores, strict=True):
        row += [as_text(name), score]
    empty = [None] * (seats - len(match.players))
    return [*row, *empty, *empty, *match.bots, *empty, as_text(match.table_title)]


def _utc(date: int | None) -> str | None:
    if date is None:
        return None
    return datetime.fromtimestamp(date // 1000, UTC).isoformat(" ").removesuffix("+00:00")
