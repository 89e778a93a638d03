"""The tables of this process: made, loaded on demand, swept, and closed."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import msgspec

from app import metrics
from app.storage.database import Database, Unreachable
from app.storage.fence import Lease
from app.storage.journal import Journal
from app.storage.loading import StoredTable, load_people, load_table
from app.storage.rows import TableRow
from app.tables import door, hosting, keys
from app.tables.capacity import Capacity, Ceilings
from app.tables.clock import Clock
from app.tables.frames import Notice
from app.tables.interface import (
    Glance,
    Join,
    Leases,
    Link,
    Listener,
    LiveSeat,
    LiveTable,
    NewTable,
    Request,
    Ticket,
)
from app.tables.members import Members, bot_plays_for
from app.tables.play import Play
from app.tables.reasons import Why
from app.tables.room import Room, game_named
from app.tables.table import Table
from app.tables.timing import Timing
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class Hall:
    def __init__(
        self,
        database: Database,
        journal: Journal,
        clock: Clock,
        *,
        rate_limits: bool = True,
        ceilings: Ceilings | None = None,
        leases: Leases | None = None,
    ) -> None:
        self.tables: dict[str, Table] = {}
        self._database = database
        self._journal = journal
        self._clock = clock
        self._rate_limits = rate_limits
        self._leases = leases
        self._capacity = Capacity(database, clock, ceilings or Ceilings())
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._admitted: set[str] = set()
        """Tables being loaded, that already count against the ceiling."""
        self._wanted: list[str] = []
        """A table for each caller who is on their way in."""
        self._closed = False

    @property
    def serving(self) -> bool:
        return not (self._closed or self._journal.stalled)

    async def create(self, wanted: NewTable) -> Ticket:
        """The new table is only stored. It is loaded like any other, when somebody comes."""
        self._require_storage()
        game, date = game_named(wanted.game), self._clock.date()
        row = TableRow(
            code=keys.new_code(),
            game=game.name,
            options=hosting.checked_options(game, wanted.options),
            timing=msgspec.to_builtins(Timing().changed(wanted.timing)),
            password_hash=None,
            created_at=date,
            active_at=date,
        )
        room = Room(StoredTable(row, []), None, self._clock)
        token = door.join(room, Join(wanted.name, new=wanted.new))
        for level in wanted.bots:
            hosting.add_bot(room, level)
        async with self._capacity.one_more_table():
            row.password_hash = await keys.hash_password(wanted.password)
            await self._journal.commit([row, *room.members], on_stall=lambda: None)
        return Ticket(row.code, token)

    async def glance(self, code: str) -> Glance:
        try:
            stored = await self._database.read(partial(load_people, code=keys.read_code(code)))
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        if stored is None:
            raise Refusal(Why.UNKNOWN_TABLE)
        row, seated = stored.row, Members(stored.members).seated
        private = row.password_hash is not None
        names = [] if private else [member.name for member in seated]
        free_seats = game_named(row.game).players[-1] - len(seated)
        return Glance(row.code, row.game, row.status, names, free_seats, private, row.locked)

    async def ask(self, code: str, request: Request) -> str:
        self._require_storage()
        async with self._visit(code) as table:
            if isinstance(request, Join):
                await keys.check_password(table.room.row.password_hash, request.password)
            return await table.ask(request)

    async def connect(self, code: str, token: str | None, link: Link) -> Listener:
        async with self._visit(code) as table:
            return await table.connect(token, link)

    async def live(self) -> list[LiveTable]:
        return [_describe(table.room) for table in self.tables.values()]

    async def announce(self, text: str) -> None:
        for table in self.tables.values():
            table.broadcast(Notice("admin", text))

    async def close(self, patience_seconds: float = 2) -> None:
        self._closed = True
        tables = list(self.tables.values())
        await asyncio.gather(*(table.close(Why.RESTARTING, patience_seconds) for table in tables))

    def _require_storage(self) -> None:
        """Better no at once than a seat committed after its owner gave up waiting for the token."""
        if not self.serving:
            raise Refusal(Why.RESTARTING if self._closed else Why.UNAVAILABLE)

    @asynccontextmanager
    async def _visit(self, typed: str) -> AsyncIterator[Table]:
        code = keys.read_code(typed)
        self._wanted.append(code)
        try:
            yield await self._table(code)
        finally:
            self._wanted.remove(code)

    async def _table(self, code: str) -> Table:
        if table := self.tables.get(code):
            table.keep()
            return table
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._claim_and_load(code))
        # Shielded, since others may be waiting for the same load when this caller goes away.
        return await asyncio.shield(self._loading[code])

    async def _claim_and_load(self, code: str) -> Table:
        try:
            return await self._load(code, await self._leases.claim(code) if self._leases else None)
        finally:
            del self._loading[code]
            self._admitted.discard(code)
            if self._leases and code not in self.tables:
                self._leases.release(code)

    async def _load(self, code: str, lease: Lease | None) -> Table:
        try:
            stored = await self._database.read(partial(load_table, code=code))
            if stored is not None:
                await self._make_room(code)
                play = await asyncio.to_thread(Play.resume, stored.match) if stored.match else None
                room = Room(stored, play, self._clock)
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        except Refusal as refusal:
            if refusal.reason is Why.SERVER_FULL:
                raise
            raise _unloadable(code) from None
        except Exception:
            raise _unloadable(code) from None
        if self._closed or (self._leases and not self._leases.lease(code)):
            raise Refusal(Why.RESTARTING)
        if stored is None:
            raise Refusal(Why.UNKNOWN_TABLE)
        table = self.tables[code] = Table(
            room,
            stored,
            self._journal,
            rate_limits=self._rate_limits,
            capacity=self._capacity,
            lease=lease,
            on_close=partial(self._unloaded, code),
        )
        metrics.TABLES.inc()
        return table

    async def _make_room(self, code: str) -> None:
        """At the ceiling, a table that nobody is at unloads early."""
        while len(self.tables) + len(self._admitted) >= self._capacity.ceilings.loaded_tables:
            unwanted = (table for key, table in self.tables.items() if key not in self._wanted)
            empty = (table for table in unwanted if not (table.busy or table.room.presence.lines))
            if (table := next(empty, None)) is None:
                raise Refusal(Why.SERVER_FULL)
            await table.close(Why.RESTARTING, patience_seconds=1)
        self._admitted.add(code)

    def _unloaded(self, code: str) -> None:
        del self.tables[code]
        metrics.TABLES.dec()
        if self._leases:
            self._leases.release(code)


def _unloadable(code: str) -> Refusal:
    log.exception("A table cannot be loaded", extra={"table": code[:4]})
    metrics.TABLE_FAILURES.inc()
    return Refusal(Why.TABLE_FAILED)


def _describe(room: Room) -> LiveTable:
    seats = []
    for member in room.members.seated:
        lines = room.presence.lines_of(member.id)
        trips = [line.round_trip.smoothed for line in lines if line.round_trip.samples]
        held = bot_plays_for(member)
        seats.append(LiveSeat(member.name, held, bool(lines), max(trips, default=None)))
    row, spectators, sockets = room.row, room.members.spectators, room.presence.lines
    return LiveTable(
        row.code,
        row.game,
        row.status,
        row.match_id,
        room.version,
        seats,
        len(spectators),
        len(sockets),
    )
