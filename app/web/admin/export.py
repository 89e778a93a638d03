"""Streaming all the matches that a search finds, as CSV or JSON."""

import asyncio
import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import UTC, datetime
from functools import partial

import msgspec
from sqlalchemy import Connection

from app.storage.database import Database
from app.storage.queries.history import Cursor, Search, Summary, find_matches
from engine import games

PAGE = 200

Cell = str | int | None

# A spreadsheet runs text that starts like a formula. It converts errors (#N/A) and truth values.
# It also converts numbers, dates and times, whose spellings depend on its language (007, May 5,
# 5 mai, 3 PM). All of those contain a digit, so any text with a digit counts.
_CONVERTED_TEXT = re.compile(
    r"^[=+\-@#'＝＋－＠]|^(true|false|vrai|faux|waar|onwaar|wahr|falsch)$|\d", re.I
)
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
    """One row for each match. The byte order mark tells a spreadsheet that the file is UTF-8."""
    seats = max(game.players[-1] for game in games.EDITIONS)
    head = ["id", "table", "game", "status", "started_utc", "ended_utc", "actions", "winners"]
    head += [f"{what}_{seat + 1}" for seat in range(seats) for what in ("player", "score")]
    head += [*(f"bot_{seat + 1}" for seat in range(seats)), "table_title"]

    def lines(rows: Sequence[Sequence[Cell]]) -> bytes:
        text = io.StringIO()
        # All text is quoted. Otherwise a spreadsheet that expects the other separator could split a
        # name, and run its second half as a formula.
        writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(rows)
        return text.getvalue().encode()

    yield "\ufeff".encode() + lines([head])
    async for page in _pages(
        database, search, lambda found: lines([_row(m, seats) for m in found])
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


def as_text(text: str, converted: re.Pattern[str] = _CONVERTED_TEXT) -> str:
    """Puts an apostrophe before text that a spreadsheet might run or convert, so it stays text."""
    return f"'{text}" if converted.search(text.strip()) else text


def _utc(date: int | None) -> str | None:
    if date is None:
        return None
    return datetime.fromtimestamp(date // 1000, UTC).isoformat(" ").removesuffix("+00:00")
