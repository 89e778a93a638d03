"""Receives frames. Each is timed, checked and queued at once, even during a commit."""

from dataclasses import dataclass

import msgspec

from app.tables.arbiter import BELIEVED_MS, precedence
from app.tables.commands import (
    MAX_ID_LENGTH,
    Act,
    Command,
    Hello,
    Pong,
    read_frame,
    salvage_id,
)
from app.tables.frames import Refused
from app.tables.reasons import Cause, TryLater, Why
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from app.tables.runtime.scheduler import Scheduler
from app.tables.runtime.steps import Disconnect, Quiet, SocketCommand, SocketMove
from engine.log import read_action
from engine.refusal import Refusal

MAX_PENDING = 64
"""The most commands that one member can have waiting for an answer."""
MAX_FROM_SPECTATORS = 60
_MAX_EXCESS = 400


class Receiver:
    def __init__(self, context: TableContext, scheduler: Scheduler) -> None:
        self.context = context
        self.scheduler = scheduler
        self.cache = context.commands

    def on_message(self, connection: Connection, text: str) -> None:
        if connection.dismissed:
            return
        now = connection.heard_at = self.context.clock.now()
        if connection.quiet:
            connection.quiet = False
            self.scheduler.add(Quiet(connection, None))
        frame: Hello | Pong | Command | Refusal
        try:
            frame = read_frame(text)
        except Refusal as refusal:
            frame = refusal
        if isinstance(frame, Pong) and connection.pong(frame.n, now):
            # Only a move that is being held can be waiting for this answer.
            if (head := self.scheduler.arbiter.head) and head.moment <= now:
                self.scheduler.wake()
            return
        too_fast = self.context.quotas.enabled and not connection.spend(now)
        member = connection.member
        if connection.excess > _MAX_EXCESS:
            connection.dismiss(TryLater(Why.TOO_FAST, Cause.FRAMES, 1000))
            self.on_close(connection)
        elif isinstance(frame, Refusal):
            self._refuse(connection, salvage_id(text), frame)
        elif isinstance(frame, Hello):
            self._refuse(connection, None, Refusal(Why.MALFORMED, detail="a second hello"))
        elif isinstance(frame, Pong):
            pass
        elif member is None:
            self._refuse(connection, frame.id, Refusal(Why.NOT_SEATED))
        elif (member := self._sender(member, frame)) is None:
            self._refuse(connection, frame.id, Refusal(Why.OTHER_DEVICE))
        elif too_fast or self.cache.pending(member) >= MAX_PENDING:
            self._refuse(connection, frame.id, TryLater(Why.TOO_FAST, Cause.FRAMES, 1000))
        elif self.cache.admit(member, frame.id, connection):
            try:
                self._queue(connection, member, frame, now)
            except Refusal as refusal:
                self.cache.refuse(member, frame.id, refusal)

    def on_close(self, connection: Connection) -> None:
        self.scheduler.add(Disconnect(connection))

    def _sender(self, member: int, command: Command) -> int | None:
        """Who gives the command: the socket's member or their companion. None for anyone else."""
        if command.sender in (None, member):
            return member
        companion = self.context.state.members.by_id.get(command.sender)
        if companion is None or companion.plays_on != member or companion.status == "removed":
            return None
        return companion.id

    def _refuse(self, connection: Connection, command_id: str | None, refusal: Refusal) -> None:
        """For a refusal that depends only on the frame, and so need not wait for a commit."""
        member = connection.member
        if member is None or command_id is None or len(command_id) > MAX_ID_LENGTH:
            connection.send(Refused.of(command_id, refusal))
        elif self.cache.admit(member, command_id, connection):
            self.cache.refuse(member, command_id, refusal)

    def _queue(self, connection: Connection, member: int, command: Command, now: float) -> None:
        match, quotas = self.context.match, self.context.quotas
        gone = connection.number not in self.context.connections
        table = self.context.state
        seat = None if gone else table.members.by_id[member].seat
        quotas.admit(connection.origin, command)
        if not isinstance(command, Act) or match is None or seat is None:
            watching = seat is None and member not in (table.host, table.row.owner)
            step = SocketCommand(connection, member, command)
            self._add(step, watching=watching and quotas.enabled)
            return
        try:
            action = read_action(match.game, command.action)
        except (msgspec.DecodeError, RecursionError) as error:
            raise Refusal(Why.MALFORMED, detail=str(error)) from None
        entry = self.scheduler.arbiter.admit(
            SocketMove(member, command.id, match.row.id, action, command.seen, connection),
            seat,
            precedence(
                seat,
                out_of_turn=match.engine.out_of_turn(action),
                active=match.wait.active if match.wait else 0,
                players=len(match.players),
            ),
            claimed=self._claimed_moment(connection, command, now),
            arrival=now,
            allowance=BELIEVED_MS,
        )
        # The arbiter keeps a seat's plays in order, so no earlier play can still come from this
        # seat. One could still come from a companion on the same socket.
        if not connection.companion_seats:
            connection.cleared = max(connection.cleared, entry.moment)
        self.scheduler.wake()

    def _add(self, step: SocketCommand, *, watching: bool) -> None:
        later = self.scheduler.from_spectators
        if watching and len(later) >= MAX_FROM_SPECTATORS:
            raise TryLater(Why.TOO_FAST, Cause.TABLE, 1000)
        # Someone who has just sat down must not overtake their own earlier commands.
        if watching or any(each.member == step.member for each in later):
            later.append(step)
            self.scheduler.wake()
        else:
            self.scheduler.add(step)

    def _claimed_moment(self, connection: Connection, act: Act, arrival: float) -> float:
        """When the player says that they acted. The arbiter decides how much of it to believe."""
        if act.think_ms is None or act.seen not in self.context.first_sent:
            return arrival
        return self.context.sent_at(connection, act.seen) + max(act.think_ms, 0)


@dataclass(slots=True)
class SocketListener:
    """The `Listener` that one socket gets."""

    receiver: Receiver
    connection: Connection

    def hear(self, text: str) -> None:
        self.receiver.on_message(self.connection, text)

    def hang_up(self) -> None:
        self.receiver.on_close(self.connection)
