"""Sends everyone what was committed: one view for each viewer, built from what they may know."""

import math
from collections.abc import Iterable

from msgspec import Raw
from msgspec.structs import replace

from app.storage.rows import ChatRow
from app.tables.frames import (
    NOTHING,
    Chat,
    ChatLine,
    CompanionSeat,
    Notice,
    Result,
    State,
    encode,
    encoded_once,
)
from app.tables.patches import Patcher, Shown
from app.tables.play.live_match import LiveMatch
from app.tables.play.timer import Timer
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from app.tables.state import describe
from engine.game import View, told_to

_VERSIONS_KEPT = 32
_NOTICE_LASTS_MS = 600_000
_CROWD = 16
"""Sockets. In a lobby with more, comings and goings are gathered into fewer states."""
_REST_MS_A_SOCKET = 50


class Broadcaster:
    def __init__(self, context: TableContext, timer: Timer) -> None:
        self._context = context
        self._timer = timer
        self._inside: list[Connection] = []
        """The connections that are not waiting at the door."""
        self._chat_sent = context.state.chat.last_number
        self.owed_at = math.inf
        """When a change that was held back must be sent."""
        self._rests_until = -math.inf
        self._notice: tuple[Notice, float] | None = None
        self._source: object = None
        self._description: object = None
        self._describe_table()

    def show_move(self, now: float) -> None:
        """Called after a move that has changed nothing but the match, as most moves do."""
        self._describe_table()
        self._send_states(self._inside, now, moved=True)

    def broadcast(self, now: float, *, moved: bool, stalled: bool, urgent: bool) -> None:
        """Called after every other committed step."""
        connections, chat = self._context.connections.values(), self._context.state.chat
        inside = self._inside = [each for each in connections if not each.at_door]
        newcomers = [each for each in connections if each.greeted_at_door != each.at_door]
        changed = self._describe_table()
        if changed or self.owed_at < math.inf:
            # A state grows with the crowd, and so does the number of changes. Resting in proportion
            # keeps each person's traffic from growing with the square.
            crowded = len(connections) > _CROWD and self._context.match is None
            self.owed_at = self._rests_until if crowded and not (urgent and changed) else now
        if now >= self.owed_at or moved or stalled:
            self.owed_at, self._rests_until = math.inf, now + _REST_MS_A_SOCKET * len(connections)
            self._send_states(inside, now, moved=moved)
        elif newcomers:
            self._send_states([each for each in newcomers if not each.at_door], now, moved=False)
        if chat.last_number > self._chat_sent:
            news = encode(Chat(_chat_lines(row for row in chat.lines if row.n > self._chat_sent)))
            self._chat_sent = chat.last_number
            for connection in inside:
                if connection not in newcomers and self._reads_chat(connection):
                    connection.link.send(news)
        for connection in newcomers:
            self._greet(connection, now)

    def announce(self, text: str) -> None:
        """An admin's notice. It also goes to whoever connects or reloads in the next minutes."""
        self._notice = Notice("admin", text), self._context.clock.now() + _NOTICE_LASTS_MS
        for connection in self._context.connections.values():
            connection.send(self._notice[0])

    def _reads_chat(self, connection: Connection) -> bool:
        """A TV is not listed among the people at the table, so it must not receive their chat."""
        return not self._context.state.presence.is_tv(connection.number)

    def _greet(self, connection: Connection, now: float) -> None:
        table = self._context.state
        if connection.at_door and connection.member is not None:
            info = encoded_once(describe.door(table, table.members[connection.member]))
            connection.send(State("lobby", None, connection.member, NOTHING, info))
            connection.shown = None
        elif table.chat.lines and self._reads_chat(connection):
            connection.send(Chat(_chat_lines(table.chat.lines), backlog=True))
        if self._notice and now < self._notice[1]:
            connection.send(self._notice[0])
        if self._context.progress and table.running_tournament and not connection.at_door:
            connection.link.send(self._context.progress)
        connection.greeted_at, connection.greeted_at_door = now, connection.at_door
        connection.ping(now)

    def _send_states(self, connections: Iterable[Connection], now: float, *, moved: bool) -> None:
        table, match = self._context.state, self._context.match
        common = State(table.row.status, None, None, self._seats, NOTHING, paused=table.paused)
        happenings = match.happenings if match and moved else ()
        if match:
            self._describe_match(common, match, now)
            common.stand_in = match.stand_in if moved else None
            legal = [()] * len(match.legal) if table.row.paused else match.legal
        whole, patcher = None, Patcher()
        for connection in connections:
            seat, companions = connection.seat, connection.companion_seats
            viewer = connection.member, seat, companions, common.match
            own = Shown(viewer, common, self._table_with_knockers.get(viewer[0], self._table))
            if match:
                own.events = told_to(seat, happenings)
                if seat is not None:
                    own.private, own.legal = match.engine.private(seat), legal[seat] or ()
                if companions:
                    own.shared = [CompanionSeat(each, legal[each] or ()) for each in companions]
            if connection.takes_patches:
                old, connection.shown = connection.shown, own
                if old and old.viewer == viewer:
                    connection.link.send(encode(patcher.patch(old, own)))
                    continue
            if whole is None:
                whole, public = replace(common), encoded_once(common.view and common.view.public)
            whole.me, whole.you, whole.table = connection.member, seat, own.table
            whole.events, whole.legal, whole.shared = own.events, own.legal, own.shared
            whole.view = View(public, own.private) if match else None
            connection.link.send(encode(whole))

    def _describe_match(self, state: State, match: LiveMatch, now: float) -> None:
        """Fill in what is the same for every viewer."""
        state.match, state.version, state.seal = match.row.id, match.version, match.seal
        state.view = View(match.engine.public(), None)
        state.scores, state.rounds = match.scores, match.rounds
        if match.wait:
            state.timer = self._timer.info(match.wait, match.stretched_by, now)
        elif match.row.status != "playing":
            state.result = Result(match.row.status, match.winners, match.row.seed)
        first_sent = self._context.first_sent
        first_sent.setdefault(match.version, now)
        first_sent.pop(match.version - _VERSIONS_KEPT, None)

    def _describe_table(self) -> bool:
        """Encode the parts of a state that most moves leave alone. True if they have changed."""
        table, match = self._context.state, self._context.match
        ready = match.ready if match else frozenset()
        stretched = match is not None and match.stretched_by is not None
        if self._source == (table, ready, stretched):
            return False
        self._source = table, ready, stretched
        seats, info = describe.seats(table, ready), describe.table_info(table)
        fuller = describe.with_knockers(table, info)
        description = table.row.status, table.paused, stretched, seats, info, fuller
        if description == self._description:
            return False
        self._description = description
        self._seats, self._table = encoded_once(seats), encoded_once(info)
        self._table_with_knockers: dict[int | None, Raw] = {
            viewer: encoded_once(each) for viewer, each in fuller.items()
        }
        return True


def _chat_lines(rows: Iterable[ChatRow]) -> list[ChatLine]:
    return [ChatLine(r.n, r.member, r.name, r.text, r.reaction, r.news) for r in rows]
