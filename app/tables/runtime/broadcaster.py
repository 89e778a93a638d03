"""Sends everyone what was committed: one view for each viewer, built from what they may know."""

from collections.abc import Iterable

from app.storage.rows import ChatRow
from app.tables.frames import (
    Chat,
    ChatLine,
    Notice,
    Problem,
    Result,
    SeatInfo,
    SpectatorInfo,
    State,
    TableInfo,
    encode,
    encoded_once,
)
from app.tables.handlers.lifecycle import check_start
from app.tables.play.live_match import LiveMatch
from app.tables.play.timer import Timer
from app.tables.runtime.connection import Connection
from app.tables.runtime.context import TableContext
from app.tables.state.table_state import TableState
from engine.game import Action, View, told_to
from engine.refusal import Refusal

_VERSIONS_KEPT = 32


class Broadcaster:
    def __init__(self, context: TableContext, timer: Timer) -> None:
        self._context = context
        self._timer = timer
        self._chat_sent = context.state.chat.last_number
        self._source: object = None
        self._description: object = None
        self._describe_table()

    def broadcast(
        self, now: float, *, moved: bool, stalled: bool, newcomer: Connection | None
    ) -> None:
        """After each committed step. A `newcomer` has had no frame yet."""
        everyone, chat = self._context.connections.values(), self._context.state.chat
        if self._describe_table() or moved or stalled:
            self._send_states(everyone, now, moved=moved)
        elif newcomer:
            self._send_states([newcomer], now, moved=False)
        if chat.last_number > self._chat_sent:
            news = encode(Chat(_chat_lines(row for row in chat.lines if row.n > self._chat_sent)))
            self._chat_sent = chat.last_number
            for connection in everyone:
                if connection is not newcomer:
                    connection.link.send(news)
        if newcomer:
            if chat.lines:
                newcomer.send(Chat(_chat_lines(chat.lines), backlog=True))
            newcomer.greeted_at = now
            newcomer.ping(now)

    def tell_winner(self, loser: int, tried: Action, beaten: Refusal) -> None:
        """Only where the attempt betrays no hidden card."""
        match = self._context.match
        if match and match.engine.contested(tried):
            notice = Notice("won_race", by=loser, margin_ms=int(beaten.values["margin_ms"]))
            for connection in self._context.connections.values():
                if self._context.seat_of(connection) == beaten.values["by"]:
                    connection.send(notice)

    def _send_states(self, connections: Iterable[Connection], now: float, *, moved: bool) -> None:
        table, match = self._context.state, self._context.match
        state = State(table.row.status, None, None, self._seats, self._table, paused=table.paused)
        if match:
            self._describe_match(state, match, now)
            public = encoded_once(match.engine.public())
            happenings, state.stand_in = (match.happenings, match.stand_in) if moved else ((), None)
        for connection in connections:
            state.me = connection.member
            seat = state.you = self._context.seat_of(connection)
            if match:
                state.view = View(public, None if seat is None else match.engine.private(seat))
                state.events = told_to(seat, happenings)
                legal = () if seat is None or table.row.paused else match.legal[seat]
                state.legal = encoded_once(legal)
            connection.send(state)

    def _describe_match(self, state: State, match: LiveMatch, now: float) -> None:
        """Fill in what is the same for every viewer."""
        state.match, state.version, state.seal = match.row.id, match.version, match.seal
        state.scores, state.rounds = match.scores, match.rounds
        if match.wait:
            state.timer = self._timer.info(match.wait, now)
        elif match.row.status != "playing":
            state.result = Result(match.row.status, match.winners, match.row.seed)
        first_sent = self._context.first_sent
        first_sent.setdefault(match.version, now)
        first_sent.pop(match.version - _VERSIONS_KEPT, None)

    def _describe_table(self) -> bool:
        """Encode the parts of a state that most moves leave alone. True if they have changed."""
        table, match = self._context.state, self._context.match
        ready = match.ready if match else frozenset()
        if self._source == (table, ready):
            return False
        self._source = table, ready
        seats, info = _seats(table, ready), _table(table)
        description = table.row.status, table.paused, seats, info
        if description == self._description:
            return False
        self._description = description
        self._seats, self._table = encoded_once(seats), encoded_once(info)
        return True


def _chat_lines(rows: Iterable[ChatRow]) -> list[ChatLine]:
    return [ChatLine(r.n, r.member, r.name, r.text, r.reaction, r.news) for r in rows]


def _seats(table: TableState, ready: frozenset[int]) -> list[SeatInfo]:
    return [
        SeatInfo(
            member=member.id,
            name=member.name,
            colour=member.colour or "",
            connected=member.bot is not None or table.presence.connected(member.id),
            bot=member.bot,
            away=member.away,
            wins=member.wins,
            new=member.new,
            ready=member.id in ready,
        )
        for member in table.members.seated
    ]


def _table(table: TableState) -> TableInfo:
    row, game, timing = table.row, table.game, table.timing
    seat_of = {member.id: member.seat for member in table.members.seated}
    spectators = [
        SpectatorInfo(
            member=member.id,
            name=member.name,
            connected=table.presence.connected(member.id),
            wins=member.wins,
            wants_seat=member.wants_seat,
            claims=None if member.claims is None else seat_of.get(member.claims),
        )
        for member in table.members.spectators
    ]
    return TableInfo(
        code=row.code,
        game=row.game,
        options=table.options,
        timing=timing,
        pace=timing.pace,
        first=row.first,
        host=table.host,
        locked=row.locked,
        password=row.password_hash is not None,
        chat=row.chat,
        colours=game.colours,
        min_players=game.players[0],
        max_players=game.players[-1],
        matches=row.matches,
        spectators=spectators,
        blocker=_blocker(table),
    )


def _blocker(table: TableState) -> Problem | None:
    try:
        if table.row.status == "lobby":
            check_start(table)
    except Refusal as refusal:
        return Problem.of(refusal)
    return None
