"""A table's one task. It takes a step on a draft, commits it, and only then tells anyone."""

import asyncio
import logging
import math
from collections.abc import Callable
from itertools import count

from app import metrics
from app.background import spawn
from app.storage.fence import Fenced, Lease
from app.storage.journal import Journal
from app.tables import passwords
from app.tables.arbiter import Entry
from app.tables.commands import Advise, Command, SetPassword, Start
from app.tables.frames import Notice
from app.tables.handlers import absence, deputy, devices, lifecycle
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
from app.tables.interface import CLOSE_TO_MOVE, Join, Link, Listener, Request
from app.tables.play.adviser import Adviser
from app.tables.play.bot_seats import BotSeats
from app.tables.play.moves import BotMove, MoveHandler
from app.tables.play.timer import Timer
from app.tables.reasons import Cause, TryLater, Why
from app.tables.runtime.broadcaster import Broadcaster
from app.tables.runtime.capacity import Capacity
from app.tables.runtime.command_cache import CommandCache
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from app.tables.runtime.fair_share import STEP_MS, FairShare, extra_commit_ms
from app.tables.runtime.heartbeat import Heartbeat
from app.tables.runtime.inbox import (
    Connect,
    Disconnect,
    HttpRequest,
    Loaded,
    Quiet,
    Review,
    SocketCommand,
    SocketMove,
)
from app.tables.runtime.receiver import Receiver, SocketListener
from app.tables.runtime.scheduler import Scheduler, Step
from app.tables.runtime.storage_stall import StorageStall
from engine.refusal import Refusal

log = logging.getLogger(__name__)

UNLOAD_AFTER_MS = 60_000

_MAX_INBOX = 1000


class Table:
    def __init__(
        self,
        context: TableContext,
        cache: CommandCache,
        journal: Journal,
        capacity: Capacity,
        lease: Lease | None,
        share: FairShare | None,
    ) -> None:
        self.context = context
        self._cache = cache
        self._journal = journal
        self._capacity = capacity
        self._lease = lease
        self._share = share
        self._payer = ""
        """The origin that last did something here, which also pays for what bots then do."""
        self._scheduler = Scheduler(context, share)
        self._moves = MoveHandler()
        self._timer = Timer(self._scheduler.arbiter)
        self._bots = BotSeats(self._scheduler.arbiter)
        self._adviser = Adviser()
        self._broadcaster = Broadcaster(context, self._timer)
        self._receiver = Receiver(context, self._scheduler, cache, share)
        self._stall = StorageStall(context)
        self._heartbeat = Heartbeat(context, self._scheduler)
        self._numbers = count()
        self._used_at = context.clock.now()
        self._closing: Why | None = None

    def start(self, on_close: Callable[[], None]) -> None:
        self._task = spawn(self._run(on_close), f"table {self.context.state.row.code[:4]}")

    @property
    def busy(self) -> bool:
        """False while the table has nothing to do but wait."""
        return not (self._scheduler.asleep or self._task.done())

    async def ask(self, request: Request) -> str:
        message = HttpRequest(request, asyncio.get_running_loop().create_future())
        self._enqueue(message)
        return await message.reply

    async def connect(self, token: str | None, link: Link, origin: str) -> Listener:
        connection = Connection(next(self._numbers), link, origin, self.context.clock.now())
        message = Connect(connection, token, asyncio.get_running_loop().create_future())
        self._enqueue(message)
        self._stall.enter(connection)
        try:
            await message.reply
        except asyncio.CancelledError:
            self._receiver.on_close(connection)
            raise
        finally:
            self._stall.entering.remove(connection)
        return SocketListener(self._receiver, connection)

    def keep(self) -> None:
        """Someone is about to use this table, so it must not unload now."""
        self._used_at = self.context.clock.now()

    def broadcast(self, notice: Notice) -> None:
        for connection in self.context.connections.values():
            connection.send(notice)

    async def close(self, reason: Why, patience_seconds: float) -> None:
        """Finish the step under way, then show everyone out. They send again what is unanswered."""
        self._closing = reason
        self._scheduler.wake()
        await asyncio.wait([self._task], timeout=patience_seconds)
        self._task.cancel()
        await asyncio.wait([self._task])

    def _enqueue(self, message: HttpRequest | Connect) -> None:
        if self._closing:
            raise Refusal(self._closing)
        if len(self._scheduler.inbox) >= _MAX_INBOX:
            raise TryLater(Why.UNAVAILABLE, Cause.TABLE, 1000)
        self.keep()
        self._scheduler.add(message)

    async def _run(self, on_close: Callable[[], None]) -> None:
        step: Step | None = None
        try:
            while not self._closing:
                now = self.context.clock.now()
                if now >= self._scheduler.heartbeat_at:
                    self._heartbeat.beat(now)
                    self._housekeep(now)
                elif (step := self._scheduler.take(now)) is not None:
                    await self._take(step)
                    step = None
                else:
                    await self._scheduler.sleep()
        except Fenced:
            self._closing = Why.RESTARTING
        except Exception:
            table = self.context.state.row.code[:4]
            log.exception("A table failed, and will be loaded again", extra={"table": table})
            metrics.TABLE_FAILURES.inc()
            self._closing = Why.TABLE_FAILED
            if step is not None and not self._stall.on:
                # Answered, or its sender would bring the table down with it again.
                self._reply(step, Rejected(Refusal(Why.TABLE_FAILED)))
        finally:
            self._shut_down(Refusal(self._closing or Why.RESTARTING), step)
            on_close()

    def _housekeep(self, now: float) -> None:
        """At each heartbeat: forget what is old, and unload a table that nobody uses."""
        context = self.context
        self._moves.forget(now)
        self._cache.keep_only({member.id for member in context.state.members})
        if context.connections:
            self._used_at = now
        if now - self._used_at >= UNLOAD_AFTER_MS and not self._scheduler.inbox:
            self._closing = Why.RESTARTING
        elif deputy.turn_needs_host(context.state, context.match):
            # Moves are not reviewed, so nothing else would notice.
            self._scheduler.add(Review())

    async def _take(self, step: Step) -> None:
        """Decide, commit, tell."""
        context = self.context
        try:
            if isinstance(step, SocketCommand):
                command = await self._prepare(step)
                draft = context.draft()
                if isinstance(command, Advise):
                    outcome = self._advise(step.connection)
                else:
                    outcome = handle_command(draft, step.member, command)
            else:
                draft = context.draft()
                outcome = self._handle(draft, step)
        except Refusal as refusal:
            draft, outcome = context.draft(), Rejected(refusal)
        if draft.changed_table or isinstance(step, Loaded | Review):
            self._scheduler.review_at = absence.review(draft)

        writes, deciding_ms = draft.writes(), context.clock.now() - draft.now
        if writes:
            await self._journal.commit(writes, self._stall.begin, self._lease)

        committed_at = context.clock.now()
        self._tell(step, draft, outcome)
        if self._share:
            ms = deciding_ms + context.clock.now() - committed_at + extra_commit_ms(writes)
            self._charge(self._share, step, ms, draft.growth(writes))

    def _charge(self, share: FairShare, step: Step, ms: float, stored: int) -> None:
        match step:
            case (
                Entry(item=SocketMove(connection=sender)) | SocketCommand(sender) | Connect(sender)
            ):
                self._payer = sender.origin
            case HttpRequest(Join(origin=origin)):
                self._payer = origin
        now, budget = self.context.clock.now(), self._scheduler.budget
        if budget:
            budget.charge(ms, now)
        share.charge(self._payer, now, ms=0 if budget else ms + STEP_MS, stored=stored)

    async def _prepare(self, step: SocketCommand) -> Command | SetPasswordHash:
        """All the waiting that a command needs is done here, before its draft is made."""
        command = step.command
        if step.connection.dismissed:
            raise Refusal(Why.NOT_SEATED)
        if isinstance(command, Start):
            await self._capacity.require_space()
        hosts = self.context.state.host, self.context.state.row.host
        if isinstance(command, SetPassword) and step.member in hosts:
            return SetPasswordHash(command.id, await passwords.hash_password(command.password))
        return command

    def _advise(self, connection: Connection) -> Outcome:
        """It changes nothing, so it need wait for no commit."""
        connection.send(self._adviser.advise(self.context.match, connection.seat))
        return Accepted()

    def _handle(self, draft: Draft, step: Step) -> Outcome:
        match step:
            case Entry(item=move, seat=seat):
                if seat is None:
                    self._timer.released()
                elif isinstance(move, BotMove):
                    self._bots.released(seat)
                elif isinstance(move, SocketMove) and move.connection.dismissed:
                    raise Refusal(Why.NOT_SEATED)
                return handle_move(draft, self._moves, step)
            case HttpRequest(request):
                return handle_request(draft, request)
            case Connect(connection, token):
                devices.connect(draft, connection.number, token)
            case Disconnect(connection):
                devices.disconnect(draft, connection.number)
            case Quiet(connection, heard_at):
                draft.table.presence.set_quiet(connection.number, heard_at)
            case Loaded():
                lifecycle.end_reveals(draft)
        return Accepted()

    def _tell(self, step: Step, draft: Draft, outcome: Outcome) -> None:
        context = self.context
        if isinstance(step, Connect) and isinstance(outcome, Accepted):
            context.connections[step.connection.number] = step.connection
        departed = context.adopt(draft)
        now, moved, stalled = context.clock.now(), draft.moved, self._stall.end()
        # A whole millisecond, as moments are, so that what is due at once needs no alarm.
        moment = math.floor(now)
        self._timer.update(context.state, context.match, moment, stalled=stalled)
        self._bots.update(context.state, context.match, moment, moved=moved)
        self._adviser.update(context.state, context.match, moved=moved)
        self._reply(step, outcome)
        for connection in departed:
            if reason := context.state.presence.dismissed.get(connection.number):
                connection.dismiss(Refusal(reason))
        self._broadcaster.broadcast(now, moved=moved, stalled=stalled)
        if context.state.deleted:
            self._closing = Why.TABLE_CLOSED

    def _reply(self, step: Step, outcome: Outcome) -> None:
        match step:
            case Entry(item=SocketMove() as move, seat=int(seat)):
                self._answer(move.member, move.command_id, outcome)
                if isinstance(outcome, Rejected) and outcome.refusal.reason is Why.BEATEN:
                    self._broadcaster.tell_winner(seat, move.action, outcome.refusal)
            case SocketCommand(member=member, command=command):
                self._answer(member, command.id, outcome)
            case HttpRequest(reply=reply) | Connect(reply=reply) if not reply.done():
                if isinstance(outcome, Accepted):
                    reply.set_result(outcome.answer)
                else:
                    reply.set_exception(outcome.refusal)

    def _answer(self, member: int, command_id: str, outcome: Outcome) -> None:
        if isinstance(outcome, Accepted):
            self._cache.ack(member, command_id, self.context.version)
        else:
            self._cache.refuse(member, command_id, outcome.refusal)

    def _shut_down(self, refusal: Refusal, unfinished: Step | None) -> None:
        self._stall.end()
        self._scheduler.wake()
        self._scheduler.cancel_alarms()
        for connection in self.context.connections.values():
            if self._lease and refusal.reason is Why.RESTARTING:
                connection.dismissed = True
                connection.link.close(CLOSE_TO_MOVE)
            else:
                connection.dismiss(refusal)
        for step in (unfinished, *self._scheduler.inbox):
            if isinstance(step, HttpRequest | Connect):
                self._reply(step, Rejected(refusal))
