"""Where frames come in. Each is timed, checked and queued at once, even while the table commits."""

from dataclasses import dataclass

import msgspec

from app.tables.agenda import Agenda
from app.tables.answers import Answers
from app.tables.arbiter import precedence
from app.tables.commands import Act, Command, Hello, Pong, read_frame, salvage_id
from app.tables.frames import Refused
from app.tables.jobs import Departure, Order
from app.tables.line import Line, show_out
from app.tables.moves import PlayerMove
from app.tables.play import Play
from app.tables.reasons import Why
from app.tables.room import Room
from engine.log import read_action
from engine.refusal import Refusal

MAX_PENDING = 64
"""Commands of one member that await their answer."""
_MAX_EXCESS = 400


@dataclass(slots=True)
class Desk:
    room: Room
    agenda: Agenda
    answers: Answers
    rate_limits: bool

    def hear(self, line: Line, text: str) -> None:
        if line.dismissed:
            return
        now = line.heard_at = self.room.clock.now()
        frame: Hello | Pong | Command | Refusal
        try:
            frame = read_frame(text)
        except Refusal as refusal:
            frame = refusal
        if isinstance(frame, Pong) and line.pong(frame.n, now):
            self.agenda.forget_lags()
            return
        too_fast = self.rate_limits and not line.spend(now)
        member = line.member
        if line.excess > _MAX_EXCESS:
            line.dismissed = True
            show_out(line.link, Refusal(Why.TOO_FAST))
            self.hang_up(line)
        elif isinstance(frame, Refusal):
            self._turn_down(line, salvage_id(text), frame)
        elif isinstance(frame, Hello):
            self._turn_down(line, None, Refusal(Why.MALFORMED, detail="a second hello"))
        elif isinstance(frame, Pong):
            pass
        elif member is None:
            self._turn_down(line, frame.id, Refusal(Why.NOT_SEATED))
        elif too_fast or self.answers.pending(member) >= MAX_PENDING:
            self._turn_down(line, frame.id, Refusal(Why.TOO_FAST))
        elif self.answers.admit(member, frame.id, line):
            self._queue(line, member, frame, now)

    def hang_up(self, line: Line) -> None:
        self.agenda.add(Departure(line))

    def _turn_down(self, line: Line, command_id: str | None, refusal: Refusal) -> None:
        """For refusals that rest on the frame alone, and so need wait for no commit."""
        if line.member is None or command_id is None:
            line.send(Refused.of(command_id, refusal))
        elif self.answers.admit(line.member, command_id, line):
            self.answers.refuse(line.member, command_id, refusal)

    def _queue(self, line: Line, member: int, command: Command, now: float) -> None:
        play, seat = self.room.play, self.room.members.by_id[member].seat
        if not isinstance(command, Act) or play is None or seat is None:
            self.agenda.add(Order(line, member, command))
            return
        try:
            action = read_action(play.game, command.action)
        except (msgspec.DecodeError, RecursionError) as error:
            self.answers.refuse(member, command.id, Refusal(Why.MALFORMED, detail=str(error)))
            return
        self.agenda.arbiter.admit(
            PlayerMove(line, member, command.id, play.row.id, action, command.seen),
            seat,
            precedence(
                seat,
                out_of_turn=play.match.out_of_turn(action),
                active=play.wait.active if play.wait else 0,
                players=len(play.players),
            ),
            claimed=_claimed_moment(play, line, command, now),
            arrival=now,
            allowance=line.round_trip.allowance,
        )
        self.agenda.look_again(now)


def _claimed_moment(play: Play, line: Line, act: Act, arrival: float) -> float:
    """When the player says that they acted. The arbiter decides how much of it to believe."""
    if act.think_ms is None or act.seen not in play.first_sent:
        return arrival
    # Thinking counts from the first frame that carried that version on this very socket.
    return max(play.first_sent[act.seen], line.greeted_at) + max(act.think_ms, 0)


@dataclass(slots=True)
class Caller:
    """The `Listener` that a socket gets."""

    desk: Desk
    line: Line

    def hear(self, text: str) -> None:
        self.desk.hear(self.line, text)

    def hang_up(self) -> None:
        self.desk.hang_up(self.line)
