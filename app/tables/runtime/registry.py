"""The tables of this process: created, loaded on demand, and closed."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import cast

from msgspec.structs import replace

from app import metrics
from app.clock import Clock
from app.process_pool import ProcessPool
from app.storage.database import Database, Unreachable
from app.storage.fence import Lease
from app.storage.journal import Journal
from app.storage.queries.access import vouch
from app.storage.queries.daily import begin_try, seed_of
from app.storage.queries.load import (
    StoredTable,
    UnreadableMatch,
    load_people,
    load_table,
    match_length,
)
from app.tables import credentials, passwords
from app.tables.handlers import daily
from app.tables.handlers.create import first_writes, new_table
from app.tables.handlers.draft import Draft
from app.tables.interface import (
    Answer,
    Ceilings,
    Client,
    Glance,
    Guest,
    Join,
    Leases,
    Link,
    Listener,
    LiveSeat,
    LiveTable,
    NewDaily,
    NewTable,
    Request,
    Tables,
    Ticket,
    Token,
    Who,
    WhoIsHere,
    digest_of,
)
from app.tables.play.live_match import LiveMatch
from app.tables.play.seeded_bots import resume_with_seeded_bots
from app.tables.reasons import TableNotHere, Why
from app.tables.runtime.capacity import Capacity
from app.tables.runtime.command_cache import CommandCache
from app.tables.runtime.context import TableContext
from app.tables.runtime.quotas import Quotas
from app.tables.runtime.reading import read_or_refuse
from app.tables.runtime.table import Table
from app.tables.settings import game_named
from app.tables.state.members import Members, bot_plays_for
from app.tables.state.table_state import TableState
from engine.refusal import Refusal

log = logging.getLogger(__name__)

LONG_MATCH = 1000
"""In actions. Longer matches are loaded one at a time, so that they do not delay short ones."""


class TableRegistry:
    def __init__(
        self,
        database: Database,
        journal: Journal,
        clock: Clock,
        *,
        rate_limits: bool = True,
        ceilings: Ceilings | None = None,
        leases: Leases | None = None,
        pool: ProcessPool | None = None,
    ) -> None:
        self.loaded: dict[str, Table] = {}
        self.peers: Tables = self
        """How one table reaches another. In a cluster, the node takes this place."""
        self._database = database
        self._journal = journal
        self._clock = clock
        self._quotas = Quotas(clock, enabled=rate_limits)
        self._leases = leases
        self._pool = pool or ProcessPool()
        self._capacity = Capacity(database, clock, ceilings or Ceilings())
        self._loading: dict[str, asyncio.Task[Table | Refusal]] = {}
        self._admitted: set[str] = set()
        """Tables that are being loaded, and already count against the ceiling."""
        self._wanted: list[str] = []
        """One code for each call in progress. These tables are never unloaded to make room."""
        self._long_loads = {"playing": asyncio.Lock(), "over": asyncio.Lock()}
        self._closed = False

    @property
    def serving(self) -> bool:
        return not (self._closed or self._journal.stalled)

    async def create(self, wanted: NewTable) -> Ticket:
        """The new table is only stored. It is loaded like any other, when somebody comes."""
        draft, token = self._draft_of(wanted)
        writes = first_writes(draft)
        async with self._capacity.one_more_table(self):
            draft.table.row.password_hash = await passwords.hash_password(wanted.password)
            await self._journal.commit(writes, on_stall=lambda: None)
        self._quotas.charge(wanted.origin, 0, writes)
        return Ticket(draft.table.row.code, token)

    async def start_daily(self, wanted: NewDaily) -> str:
        who, deal = wanted.visitor, (wanted.day, wanted.game)
        timing: dict[str, object] = {"turn_ms": None}
        draft, _ = self._draft_of(
            NewTable(wanted.game, wanted.name, timing=timing, origin=wanted.origin, visitor=who)
        )
        await self._capacity.require_space()
        fresh = credentials.new_seed().hex()
        seed = await self._database.write(lambda connection: seed_of(connection, *deal, fresh))
        daily.deal(draft, wanted.day, bytes.fromhex(seed))
        table = draft.table.row.code, first_writes(draft)
        code = await self._database.write(
            lambda connection: begin_try(connection, who.person, *deal, *table)
        )
        if code is None:
            raise Refusal(Why.UNKNOWN_PERSON)
        self._quotas.charge(wanted.origin, 0, table[1])
        return code

    def _draft_of(self, wanted: NewTable) -> tuple[Draft, Token]:
        self._require_storage()
        self._quotas.require_space(wanted.origin)
        return new_table(wanted, self._clock.now(), self._clock.date())

    async def glance(self, code: str) -> Glance:
        query = partial(load_people, code=credentials.read_code(code))
        stored = await read_or_refuse(self._database, query)
        if stored is None or stored.row.parent:
            raise Refusal(Why.UNKNOWN_TABLE)
        return _invitation(stored)

    async def ask(self, code: str, request: Request[Answer]) -> Answer:
        unloaded = self._leases is None and credentials.read_code(code) not in self.loaded
        if unloaded and isinstance(request, WhoIsHere):
            # Nobody is connected to a table that is not loaded, so loading it would be wasted.
            return cast(Answer, [])
        self._require_storage()
        if isinstance(request, Join):
            self._quotas.require_space(request.origin)
        async with self._using(code) as table:
            if isinstance(request, Join):
                await passwords.check_password(
                    table.context.state.row.password_hash, request.password
                )
            return await table.ask(request)

    async def connect(self, code: str, who: Who | None, link: Link, client: Client) -> Listener:
        self._quotas.require_time(client.origin)
        async with self._using(code) as table:
            parent = table.context.state.row.parent
            if parent and who is not None:
                return await table.connect(await self._guest_from(parent, who), link, client)
            return await table.connect(who, link, client)

    async def _guest_from(self, parent: str, who: Who) -> Guest:
        query = partial(vouch, code=parent, digest=digest_of(who))
        found = await read_or_refuse(self._database, query)
        if found is None:
            raise Refusal(Why.BAD_TOKEN)
        credential, name = found
        return Guest(
            credential if isinstance(who, str) else replace(credential, device=who.device), name
        )

    async def live(self) -> list[LiveTable]:
        return [_describe(table.context) for table in self.loaded.values()]

    async def announce(self, text: str) -> None:
        for table in self.loaded.values():
            table.announce(text)

    async def close(self, patience_seconds: float = 2) -> None:
        self._closed = True
        tables = list(self.loaded.values())
        await asyncio.gather(*(table.close(patience_seconds, Why.RESTARTING) for table in tables))

    def _require_storage(self) -> None:
        """Refuse at once in an outage. A join that committed later would take a seat for nobody."""
        if not self.serving:
            raise Refusal(Why.RESTARTING if self._closed else Why.UNAVAILABLE)

    @asynccontextmanager
    async def _using(self, typed: str) -> AsyncIterator[Table]:
        code = credentials.read_code(typed)
        self._wanted.append(code)
        try:
            yield await self._table(code)
        finally:
            self._wanted.remove(code)

    async def _table(self, code: str) -> Table:
        while (table := self.loaded.get(code)) and table.closing and not self._closed:
            await table.closed()
        if table:
            table.keep()
            return table
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._claim_and_load(code))
        # Shielded, since others may be waiting for the same load when this caller goes away.
        outcome = await asyncio.shield(self._loading[code])
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _claim_and_load(self, code: str) -> Table | Refusal:
        """A refusal is returned. If it were raised with no caller left, asyncio would log it."""
        try:
            return await self._load(code, await self._leases.claim(code) if self._leases else None)
        except Refusal as refusal:
            return refusal
        finally:
            del self._loading[code]
            self._admitted.discard(code)
            if self._leases and code not in self.loaded:
                self._leases.release(code)

    async def _load(self, code: str, lease: Lease | None) -> Table:
        try:
            status, length = await self._database.read(partial(match_length, code=code))
            queue = self._long_loads.get(status) if length > LONG_MATCH else None
            async with queue or nullcontext():
                stored = await self._database.read(partial(load_table, code=code))
                if stored is not None:
                    await self._make_room(code)
                    table = await self._new_table(stored, lease)
        except Unreachable:
            raise Refusal(Why.UNAVAILABLE) from None
        except Exception as error:
            if isinstance(error, Refusal) and error.reason is Why.SERVER_FULL:
                raise
            cause = error if isinstance(error, UnreadableMatch) else "see the error"
            log.exception("A table cannot be loaded: %s", cause, extra={"table": code[:4]})
            metrics.TABLE_FAILURES.inc()
            raise Refusal(Why.TABLE_FAILED) from None
        if self._closed:
            raise Refusal(Why.RESTARTING)
        if self._leases and not self._leases.lease(code):
            raise TableNotHere
        if stored is None:
            raise Refusal(Why.UNKNOWN_TABLE)
        self.loaded[code] = table
        table.start(on_close=partial(self._unloaded, code))
        metrics.TABLES.inc()
        return table

    async def _new_table(self, stored: StoredTable, lease: Lease | None) -> Table:
        resume = resume_with_seeded_bots if stored.row.daily else LiveMatch.resume
        match = await asyncio.to_thread(resume, stored.match) if stored.match else None
        state = TableState.load(stored, self._clock.now())
        commands = CommandCache(stored)
        context = TableContext(self._clock, state, match, commands, self._quotas, self._pool)
        return Table(context, self._journal, self._capacity, lease, self._database, self.peers)

    async def _make_room(self, code: str) -> None:
        """At the ceiling on loaded tables, unload one that has no sockets."""
        while len(self.loaded) + len(self._admitted) >= self._capacity.ceilings.loaded_tables:
            unwanted = (table for key, table in self.loaded.items() if key not in self._wanted)
            empty = (table for table in unwanted if not (table.busy or table.context.connections))
            if (table := next(empty, None)) is None:
                raise Refusal(Why.SERVER_FULL)
            await table.close(patience_seconds=1)
        self._admitted.add(code)

    def _unloaded(self, code: str) -> None:
        del self.loaded[code]
        metrics.TABLES.dec()
        if self._leases:
            self._leases.release(code)


def _invitation(stored: StoredTable) -> Glance:
    row, seated = stored.row, Members(stored.members).seated
    private = row.password_hash is not None
    return Glance(
        code=row.code,
        game=row.game,
        status=row.status,
        players=[] if private or row.knock else [member.name for member in seated],
        free_seats=game_named(row.game).players[-1] - len(seated),
        password=private,
        locked=row.locked,
        title=row.title,
        knock=row.knock,
        closed=row.closed_by is not None,
        meeting=row.meeting,
        tournament=stored.tournament is not None and stored.tournament.status != "over",
        closed_by=row.closed_by,
        reason=row.closed_reason,
        daily=row.daily,
    )


def _describe(context: TableContext) -> LiveTable:
    row, members, connections = context.state.row, context.state.members, context.connections
    seats = []
    for member in members.seated:
        theirs = [each.round_trip for each in connections.values() if each.member == member.id]
        slowest = max((trip.smoothed for trip in theirs if trip.samples), default=None)
        seats.append(LiveSeat(member.name, bot_plays_for(member), bool(theirs), slowest))
    watching, sockets = len(members.spectators), len(connections)
    return LiveTable(
        row.code,
        row.game,
        "playing" if context.state.running_tournament else row.status,
        row.match_id,
        context.version,
        seats,
        watching,
        sockets,
        row.title,
        row.parent,
    )
