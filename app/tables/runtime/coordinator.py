"""Keeps a tournament's side tables in line with their parent, and brings their results back.

Side tables never call their parent. While a round is played, the parent's coordinator asks them all
once a second, on whichever nodes they are. Each pass starts from the stored rows, so it does not
matter when a pass is cut short, or how often one is repeated.
"""

import asyncio
from contextlib import suppress
from functools import partial

from app.background import spawn
from app.clock import Alarm
from app.storage.database import Database, Unreachable
from app.storage.queries import tournaments
from app.storage.queries.expiry import abandon_unloadable
from app.storage.queries.tournaments import Results, StoredSide
from app.tables.frames import Progress, TableProgress, encode
from app.tables.interface import Delete, Orders, Report, Tables
from app.tables.reasons import Why
from app.tables.runtime.context import TableContext
from app.tables.runtime.reading import read_or_refuse
from app.tables.runtime.scheduler import Scheduler
from app.tables.runtime.steps import Collect
from engine.refusal import Refusal

EVERY_MS = 1000
SIDE_KEPT_MS = 60_000
"""How long a side table stays after its match has ended, so that its players can see the result."""

_ANSWER_SECONDS = 2


class Coordinator:
    def __init__(
        self, context: TableContext, scheduler: Scheduler, tables: Tables, database: Database
    ) -> None:
        self._context = context
        self._tables = tables
        self._database = database
        self._scheduler = scheduler
        self._reports: dict[str, Report] = {}
        self._seen: object = object()
        self._task: asyncio.Task[None] | None = None
        self._alarm: Alarm | None = None
        self._again = False

    @property
    def busy(self) -> bool:
        return self._task is not None

    def update(self) -> None:
        """Called after each change to the table. What side tables must know is sent at once."""
        state = self._context.state
        if state.row.tournaments and state.tournament != self._seen:
            self._seen = state.tournament
            self._begin()
        elif state.running_tournament and state.presence.dismissed:
            self._begin()

    def stop(self) -> None:
        for pending in (self._alarm, self._task):
            if pending:
                pending.cancel()

    async def results(self) -> Results | None:
        code = self._context.state.row.code
        return await read_or_refuse(self._database, partial(tournaments.results, parent=code))

    def _begin(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._again = None, True
        self._task = self._task or spawn(self._run(), "coordinator")

    async def _run(self) -> None:
        clock, more = self._context.clock, True
        try:
            while self._again:
                self._again, more = False, True
                with suppress(Unreachable, Refusal):
                    more = await self._pass()
        except asyncio.CancelledError:
            more = False
            raise
        finally:
            self._task = None
            if more:
                self._alarm = clock.call_at(clock.now() + EVERY_MS, self._begin)

    async def _pass(self) -> bool:
        """Returns whether another pass is needed."""
        context = self._context
        long_ago = context.clock.date() - SIDE_KEPT_MS
        query = partial(
            tournaments.stored_sides, parent=context.state.row.code, ended_before=long_ago
        )
        sides = await self._database.read(query)
        await asyncio.gather(*map(self._visit, sides))
        tournament = context.state.running_tournament
        self._reports = {s.code: self._reports[s.code] for s in sides if s.code in self._reports}
        if tournament is None:
            return bool(sides)
        self._send_progress([side for side in sides if side.wanted])
        ended = tournament.status == "playing" and not any(s.playing and s.wanted for s in sides)
        if ended and (results := await self.results()):
            self._scheduler.add(Collect(results))
        return tournament.status == "playing" or not all(side.wanted for side in sides)

    async def _visit(self, side: StoredSide) -> None:
        """A side table that does not answer is tried again in the next pass."""
        orders = self._orders(side.code)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                if not side.wanted:
                    await self._tables.ask(side.code, Delete())
                elif side.playing:
                    self._reports[side.code] = await self._tables.ask(side.code, orders)
        except TimeoutError:
            pass
        except Refusal as refusal:
            if refusal.reason is Why.TABLE_FAILED and (orders.stop or not side.wanted):
                give_up = partial(abandon_unloadable, code=side.code)
                await self._database.write(give_up)

    def _orders(self, code: str) -> Orders:
        """They cover the members and sockets that the side table last reported."""
        state, report = self._context.state, self._reports.get(code, Report())
        known, tournament = state.members.by_id, state.tournament
        present = {key: member for key, member in known.items() if member.status == "present"}

        def opens(digest: str) -> bool:
            credential = state.credentials.get(digest)
            member = present.get(credential.member) if credential else None
            return bool(credential and member and member.holder == credential.holder)

        return Orders(
            host=state.host,
            paused=bool(tournament and tournament.paused),
            stop=bool(tournament and code in tournament.stopped),
            attended=state.presence.has_members,
            members={
                key: (present[key].name, present[key].untimed) if key in present else None
                for key in report.members
            },
            revoked=[digest for digest in report.digests if not opens(digest)],
        )

    def _send_progress(self, sides: list[StoredSide]) -> None:
        """Those who are playing are spared it, unless they have the controls."""
        context, tournament = self._context, self._context.state.tournament
        tables = []
        for side in sides:
            report = self._reports.get(side.code) if side.playing else None
            scores, moved_at = (report.totals, report.moved_at) if report else (side.scores, None)
            tables.append(TableProgress(side.code, not side.playing, scores, moved_at))
        frame = encode(Progress(sorted(tables, key=lambda table: table.code)))
        if frame == context.progress or tournament is None:
            return
        context.progress = frame
        playing = {side.code for side in sides if side.playing}
        busy = {m for side in tournament.tables if side.code in playing for m in side.members}
        busy.discard(context.state.host)
        for connection in context.connections.values():
            if connection.member not in busy and not connection.at_door:
                connection.link.send(frame)
