"""A table's one task. It takes a step on a draft, commits it, and only then tells anyone."""

import asyncio
import logging
import math
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import assert_never, cast

from app import metrics
from app.background import spawn
from app.storage.database import Database
from app.storage.fence import Fenced, Lease
from app.storage.journal import Journal
from app.storage.queries.standings import have_met
from app.tables import passwords
from app.tables.arbiter import Entry
from app.tables.commands import (
    Advise,
    EndTournament,
    Merge,
    NextRound,
    SetPassword,
    Start,
    StartTournament,
)
from app.tables.handlers import absence, connecting, daily, lifecycle, roles
from app.tables.handlers.club import side_tables, tournaments
from app.tables.handlers.draft import Draft
from app.tables.handlers.handle import (
    Accepted,
    Outcome,
    Rejected,
    handle_command,
    handle_move,
    handle_request,
)
from app.tables.handlers.host_commands import SetPasswordHash
from app.tables.interface import (
    CLOSE_TO_MOVE,
    Announce,
    Answer,
    AnyRequest,
    Client,
    Guest,
    Link,
    Listener,
    Request,
    Tables,
    Who,
)
from app.tables.play.adviser import Adviser
from app.tables.play.bot_seats import BotSeats
from app.tables.play.moves import BotMove, Move, MoveHandler
from app.tables.play.timer import Timer
from app.tables.reasons import Cause, TableNotHere, TryLater, Why
from app.tables.runtime import steps
from app.tables.runtime.broadcaster import Broadcaster
from app.tables.runtime.capacity import Capacity
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from app.tables.runtime.coordinator import Coordinator
from app.tables.runtime.heartbeat import Heartbeat, StorageStall
from app.tables.runtime.reading import read_or_refuse
from app.tables.runtime.receiver import Receiver, SocketListener
from app.tables.runtime.scheduler import Scheduler
from app.tables.runtime.searcher import Searcher
from app.tables.runtime.steps import Step
from app.tables.state.members import bot_plays_for
from engine.refusal import Refusal

log = logging.getLogger(__name__)

UNLOAD_AFTER_MS = 60_000

_MAX_INBOX = 1000


class Table:
    def __init__(
        self,
        context: TableContext,
        journal: Journal,
        capacity: Capacity,
        lease: Lease | None,
        database: Database,
        peers: Tables,
    ) -> None:
        self.context = context
        self.closing = False
        self._why_closing: Why | None = None
        """None if the table is only leaving this process's memory, and can be loaded again."""
        self._journal = journal
        self._database = database
        self._capacity = capacity
        self._lease = lease
        self._payer = ""
        """The origin that last did something here. It also pays for what bots and timers do."""
        self._scheduler = Scheduler(context)
        self._moves = MoveHandler()
        self._timer = Timer(self._scheduler.arbiter)
        self._bots = BotSeats(self._scheduler.arbiter)
        self.searcher = Searcher(context.pool, self._bots)
        self._has_bots = False
        """Whether a bot may play or advise here. If not, a move skips all their work."""
        self._adviser = Adviser()
        self._broadcaster = Broadcaster(context, self._timer)
        self._receiver = Receiver(context, self._scheduler)
        self._stall = StorageStall(context)
        self._heartbeat = Heartbeat(context, self._scheduler)
        self._coordinator = Coordinator(context, self._scheduler, peers, database)
        self._numbers = count()
        self._used_at = context.clock.now()

    def start(self, on_close: Callable[[], None]) -> None:
        self._task = spawn(self._run(on_close), f"table {self.context.state.row.code[:4]}")

    @property
    def busy(self) -> bool:
        """False while the table has nothing to do but wait."""
        return self._coordinator.busy or not (self._scheduler.asleep or self._task.done())

    async def ask(self, request: Request[Answer]) -> Answer:
        result: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._enqueue(steps.HttpRequest(result, cast(AnyRequest, request)))
        return await result

    async def connect(self, who: Who | Guest | None, link: Link, client: Client) -> Listener:
        connection = Connection(next(self._numbers), link, client, self.context.clock.now())
        step = steps.Connect(asyncio.get_running_loop().create_future(), connection, who)
        self._enqueue(step)
        self._stall.enter(connection)
        try:
            await step.result
        except asyncio.CancelledError:
            self._receiver.on_close(connection)
            raise
        finally:
            self._stall.entering.remove(connection)
        return SocketListener(self._receiver, connection)

    def keep(self) -> None:
        """Someone is about to use this table, so it must not unload now."""
        self._used_at = self.context.clock.now()

    def announce(self, text: str) -> None:
        self._broadcaster.announce(text)

    async def close(self, patience_seconds: float, why: Why | None = None) -> None:
        """Finish the step under way, then close every socket. Clients resend what is unanswered."""
        self._stop(why)
        self._scheduler.wake()
        await asyncio.wait([self._task], timeout=patience_seconds)
        self._task.cancel()
        await self.closed()

    async def closed(self) -> None:
        await asyncio.wait([self._task])

    def _stop(self, why: Why | None = None) -> None:
        self.closing, self._why_closing = True, why

    def _closing_refusal(self) -> Refusal:
        return Refusal(self._why_closing) if self._why_closing else TableNotHere()

    def _enqueue(self, step: Step) -> None:
        if self.closing:
            raise self._closing_refusal()
        if len(self._scheduler.inbox) >= _MAX_INBOX:
            raise TryLater(Why.UNAVAILABLE, Cause.TABLE, 1000)
        self.keep()
        self._scheduler.add(step)

    async def _run(self, on_close: Callable[[], None]) -> None:
        step: Step | None = None
        try:
            while not self.closing:
                now = self.context.clock.now()
                if now >= self._scheduler.heartbeat_at:
                    if self._heartbeat.beat(now):
                        self._housekeep(now)
                elif (step := self._scheduler.take(now)) is not None:
                    await self._take(step, now)
                    step = None
                else:
                    await self._scheduler.sleep()
        except Fenced:
            self._stop()
        except Exception:
            table = self.context.state.row.code[:4]
            log.exception("A table failed, and will be loaded again", extra={"table": table})
            metrics.TABLE_FAILURES.inc()
            self._stop(Why.TABLE_FAILED)
            if step is not None and not self._stall.on:
                # Without an answer, its sender would resend it and crash the table again.
                step.reply(self.context, Rejected(Refusal(Why.TABLE_FAILED)))
        finally:
            self._shut_down(step)
            on_close()

    def _housekeep(self, now: float) -> None:
        """At each round of pings: forget what is old, and unload a table that nobody uses."""
        context = self.context
        self._moves.forget(now)
        context.commands.keep_only({member.id for member in context.state.members})
        if context.connections:
            self._used_at = now
        if now - self._used_at >= UNLOAD_AFTER_MS and not self._scheduler.inbox:
            self._stop()
        elif roles.turn_needs_host(context.state, context.match):
            # Absence is not checked after a move, so nothing else would notice an idle host.
            self._scheduler.add(steps.CheckAbsence())

    async def _take(self, step: Step, now: float) -> None:
        """Decide, commit, tell."""
        context, clock = self.context, self.context.clock
        try:
            if isinstance(step, steps.Play):
                draft = Draft(context.state, context.match, now, clock.date())
                outcome = self._play(draft, step.entry)
            else:
                draft, outcome = await self._decide(step)
        except Refusal as refusal:
            draft, outcome = context.draft(), Rejected(refusal)
        if draft.changed_table:
            self._scheduler.absence_at = absence.check(draft)

        writes, busy_ms = draft.writes(), clock.now() - draft.now
        if writes:
            await self._journal.commit(writes, self._stall.begin, self._lease)

        committed_at = clock.now()
        self._tell(step, draft, outcome, committed_at)
        if (origin := step.origin) is not None:
            self._payer = origin
        busy_ms += clock.now() - committed_at
        context.quotas.charge(self._payer, busy_ms, writes, self._scheduler.budget)

    async def _decide(self, step: steps.OtherStep) -> tuple[Draft, Outcome]:
        draft = self.context.draft()
        match step:
            case steps.SocketCommand():
                return await self._obey(step)
            case steps.HttpRequest(request=Announce(text)):
                self.announce(text)
            case steps.HttpRequest(request=request):
                return draft, Accepted(handle_request(draft, request))
            case steps.Connect(connection=connection, who=who):
                if isinstance(who, Guest):
                    side_tables.connect(draft, connection.number, who)
                else:
                    connecting.connect(draft, connection.number, who)
                    lifecycle.clear_old_result(draft)
                self.context.newcomer = connection
            case steps.Disconnect(connection):
                connecting.disconnect(draft, connection.number)
            case steps.Quiet(connection, heard_at):
                draft.table.presence.set_quiet(connection.number, heard_at)
            case steps.Collect(results):
                tournaments.collect(draft, results)
            case steps.Loaded():
                lifecycle.end_reveals(draft)
                draft.copy_table()
            case steps.CheckAbsence():
                # Absence is checked after every step that has copied the table.
                draft.copy_table()
            case _:
                assert_never(step)
        return draft, Accepted()

    def _play(self, draft: Draft, entry: Entry[Move]) -> Outcome:
        if entry.seat is None:
            self._timer.released()
        elif isinstance(entry.item, BotMove):
            self._bots.released(entry.seat)
        elif isinstance(entry.item, steps.SocketMove) and entry.item.connection.dismissed:
            raise Refusal(Why.NOT_SEATED)
        return handle_move(draft, self._moves, entry)

    async def _obey(self, step: steps.SocketCommand) -> tuple[Draft, Outcome]:
        """A command may have to wait for something, so its draft is made afterwards."""
        context, command, connection = self.context, step.command, step.connection
        hosts = context.state.host, context.state.row.owner
        if connection.dismissed:
            raise Refusal(Why.NOT_SEATED)
        daily.require_allowed(context.state, command)
        if isinstance(command, Advise):
            # Advice changes nothing, so it can be sent without a commit.
            connection.send(self._adviser.advise(context.match, connection.seat))
            return context.draft(), Accepted()
        if isinstance(command, Start | StartTournament):
            await self._capacity.require_space()
        if isinstance(command, Merge) and step.member in hosts:
            await self._require_never_met(command)
        # These two must not miss a match that ended since the coordinator last looked.
        collects = isinstance(command, NextRound | EndTournament)
        results = await self._coordinator.results() if collects and step.member in hosts else None
        hashed = None
        if isinstance(command, SetPassword) and step.member in hosts:
            hashed = SetPasswordHash(command.id, await passwords.hash_password(command.password))
        draft = context.draft()
        if results:
            tournaments.collect(draft, results)
        return draft, handle_command(draft, step.member, hashed or command)

    async def _require_never_met(self, merge: Merge) -> None:
        pair = merge.member, merge.into
        known = self.context.state.members.by_id.values()
        lines = [[m.id for m in known if each in (m.id, m.merged_into)] for each in pair]
        query = partial(have_met, code=self.context.state.row.code, some=lines[0], others=lines[1])
        if merge.into is not None and await read_or_refuse(self._database, query):
            raise Refusal(Why.PLAYED_TOGETHER)

    def _tell(self, step: Step, draft: Draft, outcome: Outcome, now: float) -> None:
        context = self.context
        departed = context.adopt(draft)
        moved, stalled = draft.moved, self._stall.end()
        # The arbiter counts in whole milliseconds. Rounding down makes a wait of 0 due at once.
        moment = math.floor(now)
        self._timer.update(context.state, context.match, moment, stalled=stalled)
        if self._has_bots or draft.changed_table:
            seated = context.state.members.seated
            self._has_bots = len(seated) == 1 or any(map(bot_plays_for, seated))
            self._bots.update(context.state, context.match, moment, moved=moved)
            self.searcher.update()
            self._adviser.update(context.state, context.match, moved=moved)
        step.reply(context, outcome)
        for connection in departed:
            if reason := context.state.presence.dismissed.get(connection.number):
                connection.dismiss(context.state.parting(reason))
        if moved and not draft.changed_table:
            return self._broadcaster.show_move(now)
        self._broadcaster.broadcast(now, moved=moved, stalled=stalled, urgent=step.urgent)
        if self._broadcaster.owed_at < self._scheduler.absence_at:
            self._scheduler.absence_at = self._broadcaster.owed_at
        if draft.changed_table:
            self._coordinator.update()
        if context.state.deleted:
            self._stop(Why.UNKNOWN_TABLE)
        return None

    def _shut_down(self, unfinished: Step | None) -> None:
        self.closing, refusal = True, self._closing_refusal()
        self._stall.end()
        self._scheduler.wake()
        self._scheduler.cancel_alarms()
        self._coordinator.stop()
        for connection in self.context.connections.values():
            if self._lease and self._why_closing in (None, Why.RESTARTING):
                # In a cluster the socket stays open, and follows the table to its next owner.
                connection.dismissed = True
                connection.link.close(CLOSE_TO_MOVE)
            else:
                connection.dismiss(refusal)
        for step in filter(None, (unfinished, *self._scheduler.inbox)):
            step.abandon(refusal)
