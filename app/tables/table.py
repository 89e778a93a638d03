"""A live table: the one writer of its match. It takes a step, commits it, and only then tells."""

import asyncio
import logging
from collections.abc import Callable

from app import metrics
from app.storage.fence import Fenced, Lease
from app.storage.journal import Journal
from app.storage.loading import StoredTable
from app.tables import absence, door, jobs, matches
from app.tables.agenda import Agenda, Step
from app.tables.answers import Answers
from app.tables.arbiter import Entry
from app.tables.bots import BotSeats
from app.tables.capacity import Capacity
from app.tables.commands import Start
from app.tables.desk import Caller, Desk
from app.tables.frames import Notice
from app.tables.interface import CLOSE_FOR_NOW, Link, Listener, Request
from app.tables.jobs import Departure, Entrance, Job, Order, Question, Review
from app.tables.line import Line, show_out
from app.tables.moves import BotMove, Judge, Move, PlayerMove
from app.tables.outage import Outage
from app.tables.reasons import Why
from app.tables.room import Room
from app.tables.telling import Teller
from app.tables.timer import Timer
from engine.game import Expire
from engine.refusal import Refusal

log = logging.getLogger(__name__)

PING_EVERY_MS = 8000
SILENCE_MS = 30_000
UNLOAD_AFTER_MS = 60_000

_MAX_INBOX = 1000

Outcome = Refusal | Line | str | None
"""Of a step: what whoever asked for it is given."""


class Table:
    def __init__(
        self,
        room: Room,
        stored: StoredTable,
        journal: Journal,
        *,
        rate_limits: bool,
        capacity: Capacity,
        lease: Lease | None,
        on_close: Callable[[], None],
    ) -> None:
        self.room = room
        self._journal = journal
        self._lease = lease
        self._capacity = capacity
        self._on_close = on_close
        self._used_at = room.clock.now()
        agenda = self._agenda = Agenda(room)
        agenda.rounds_at = self._used_at + PING_EVERY_MS
        self._answers = Answers(stored)
        self._judge = Judge(room)
        self._timer = Timer(room, agenda.arbiter)
        self._bots = BotSeats(room, agenda.arbiter)
        self._teller = Teller(room, self._timer)
        self._desk = Desk(room, agenda, self._answers, rate_limits)
        self._outage = Outage(room, agenda.inbox, PING_EVERY_MS)
        self._closing: Why | None = None
        self._task = asyncio.create_task(self._run(), name=f"table {room.row.code[:4]}")

    @property
    def busy(self) -> bool:
        """False while the table has nothing to do but wait."""
        return not (self._agenda.asleep or self._task.done())

    async def ask(self, request: Request) -> str:
        question = Question(request, asyncio.get_running_loop().create_future())
        self._enqueue(question)
        return await question.reply

    async def connect(self, token: str | None, link: Link) -> Listener:
        entrance = Entrance(token, link, asyncio.get_running_loop().create_future())
        self._enqueue(entrance)
        self._outage.explain(link)
        return Caller(self._desk, await entrance.reply)

    def keep(self) -> None:
        """Someone is about to use this table, so it must not unload now."""
        self._used_at = self.room.clock.now()

    def broadcast(self, notice: Notice) -> None:
        for line in self.room.presence.lines:
            line.send(notice)

    async def close(self, reason: Why, patience_seconds: float) -> None:
        """Finish the step under way, then show everyone out. They send again what is unanswered."""
        self._closing = reason
        self._agenda.wake()
        await asyncio.wait([self._task], timeout=patience_seconds)
        self._task.cancel()
        await asyncio.wait([self._task])

    def _enqueue(self, job: Job) -> None:
        if self._closing or len(self._agenda.inbox) >= _MAX_INBOX:
            raise Refusal(self._closing or Why.UNAVAILABLE)
        self.keep()
        self._agenda.add(job)

    async def _run(self) -> None:
        step: Step | None = None
        try:
            await self._end_reveals()
            while not self._closing:
                now, step = self.room.clock.now(), None
                if now >= self._agenda.rounds_at:
                    self._do_rounds(now)
                elif (step := self._agenda.take(now)) is not None:
                    await self._take(step)
                else:
                    await self._agenda.sleep()
            step = None
        except Fenced:
            self._closing = Why.RESTARTING
        except Exception:
            log.exception(
                "A table failed, and will be loaded again", extra={"table": self.room.row.code[:4]}
            )
            metrics.TABLE_FAILURES.inc()
            self._closing = Why.TABLE_FAILED
            if step is not None and not self._outage.on:
                # Answered, or its sender would bring the table down with it again.
                self._reply(step, Refusal(Why.TABLE_FAILED))
        finally:
            self._shut(Refusal(self._closing or Why.RESTARTING), step)

    async def _end_reveals(self) -> None:
        """A secret that was on show when the table was unloaded is not shown a second time."""
        play, room = self.room.play, self.room
        while play and play.wait and play.wait.fleeting:
            play.make(None, Expire(), "timer", room.clock.date(), room.change)
            matches.end_if_over(room, play)
            await self._journal.commit(room.take_change().writes, lambda: None, self._lease)

    def _do_rounds(self, now: float) -> None:
        """Ping every socket, drop the silent ones, and unload a table that nobody uses."""
        self._agenda.rounds_at = now + PING_EVERY_MS
        self._judge.forget(now)
        self._answers.keep_only({member.id for member in self.room.members})
        for line in self.room.presence.lines:
            self._used_at, line.excess = now, 0
            if now - line.heard_at < SILENCE_MS:
                line.ping(now)
            else:
                line.link.close(CLOSE_FOR_NOW)
                self._agenda.add(Departure(line))
        if now - self._used_at >= UNLOAD_AFTER_MS and not self._agenda.inbox:
            self._closing = Why.RESTARTING

    async def _take(self, step: Step) -> None:
        room = self.room
        outcome = self._play(step) if isinstance(step, Entry) else await self._work(step)
        if room.change.table or isinstance(step, Review):
            self._agenda.review_at = absence.review(room)
        change = room.take_change()
        if change.writes:
            await self._journal.commit(change.writes, self._outage.begin, self._lease)
        now, stalled = room.clock.now(), self._outage.end()
        self._agenda.forget_lags()
        self._timer.follow(now, dealt=change.dealt, stalled=stalled)
        self._bots.follow(change, now)
        self._reply(step, outcome)
        self._teller.tell(change, now, stalled=stalled)
        if room.deleted:
            self._closing = Why.TABLE_CLOSED

    def _play(self, entry: Entry[Move]) -> Refusal | None:
        if entry.seat is None:
            self._timer.spent()
        elif isinstance(entry.item, BotMove):
            self._bots.spent(entry.seat)
        return self._judge.judge(entry)

    async def _work(self, job: Job) -> Outcome:
        room = self.room
        try:
            match job:
                case Order():
                    if isinstance(job.command, Start):
                        await self._capacity.require_space()
                    room.change.table = True
                    await jobs.obey(room, job)
                case Question(request):
                    room.change.table = True
                    return jobs.answer(room, request)
                case Entrance(token, link):
                    room.change.table = True
                    return door.connect(room, token, link)
                case Departure(line):
                    door.disconnect(room, line)
        except Refusal as refusal:
            room.undo()
            return refusal
        return None

    def _reply(self, step: Step, outcome: Outcome) -> None:
        if isinstance(step, Entry):
            if isinstance(move := step.item, PlayerMove):
                self._answer(move.member, move.command_id, outcome)
            return
        match step, outcome:
            case Order(member=member, command=command), _:
                self._answer(member, command.id, outcome)
            case (Question() | Entrance()) as job, _ if job.reply.done():
                if isinstance(outcome, Line):
                    self._desk.hang_up(outcome)
            case (Question() | Entrance()) as job, Refusal() as refusal:
                job.reply.set_exception(refusal)
            case Question(reply=reply), str(text):
                reply.set_result(text)
            case Entrance(reply=reply), Line() as line:
                reply.set_result(line)

    def _answer(self, member: int, command_id: str, outcome: Outcome) -> None:
        if isinstance(outcome, Refusal):
            self._answers.refuse(member, command_id, outcome)
        else:
            self._answers.ack(member, command_id, self.room.version)

    def _shut(self, refusal: Refusal, unfinished: Step | None) -> None:
        self._outage.end()
        self._agenda.wake()
        self._agenda.silence()
        for line in self.room.presence.lines:
            line.dismissed = True
            show_out(line.link, refusal)
        for job in (unfinished, *self._agenda.inbox):
            if isinstance(job, Question | Entrance):
                self._reply(job, refusal)
        self._on_close()
