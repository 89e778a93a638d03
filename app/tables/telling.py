"""Telling everyone what was committed: one view for each viewer, built from what they may know."""

from collections.abc import Iterable

from msgspec import Raw

from app.storage.rows import ChatRow
from app.tables import matches
from app.tables.change import Change
from app.tables.frames import (
    NOTHING,
    Chat,
    ChatLine,
    Problem,
    Result,
    SeatInfo,
    SpectatorInfo,
    State,
    TableInfo,
    encode,
    encoded_once,
)
from app.tables.line import Line, show_out
from app.tables.play import Play
from app.tables.room import Room
from app.tables.timer import Timer
from engine.game import Secret, View, told_to
from engine.refusal import Refusal

_VERSIONS_KEPT = 32


class Teller:
    def __init__(self, room: Room, timer: Timer) -> None:
        self._room = room
        self._timer = timer
        self._described: object = None
        self._describe_table()

    def tell(self, change: Change, now: float, *, stalled: bool) -> None:
        for line, refusal in change.dismissed:
            show_out(line.link, refusal)
        redescribed = (change.table or self._ready != self._room.ready) and self._describe_table()
        if change.moved or redescribed or stalled:
            self._send_states(self._room.presence.lines, change, now)
        elif change.greeted:
            self._send_states([change.greeted], change, now)
        if change.chat:
            news = encode(Chat(_chat_lines(change.chat)))
            for line in self._room.presence.lines:
                if line is not change.greeted:
                    line.link.send(news)
        if change.greeted:
            if self._room.chat:
                change.greeted.send(Chat(_chat_lines(self._room.chat), backlog=True))
            change.greeted.greeted_at = now
            change.greeted.ping(now)

    def _send_states(self, lines: Iterable[Line], change: Change, now: float) -> None:
        room, play = self._room, self._room.play
        members = room.members.by_id
        state = State(room.row.status, None, None, self._seats, self._table, paused=room.paused)
        if play:
            self._describe_match(state, play, change, now)
            public, for_all = encoded_once(play.match.public()), state.events
            # Most happenings are the same for everyone, and only some viewers need their own.
            insiders = [s for h in change.happenings if isinstance(h, Secret) for s in h.seats]
        for line in lines:
            state.me = line.member
            seat = state.you = None if line.member is None else members[line.member].seat
            if play:
                state.view = View(public, None if seat is None else play.match.private(seat))
                state.events = told_to(seat, change.happenings) if seat in insiders else for_all
                state.legal = (
                    NOTHING if seat is None or room.row.paused else Raw(play.legal_json[seat])
                )
            line.send(state)

    def _describe_match(self, state: State, play: Play, change: Change, now: float) -> None:
        """Fill in what a spectator knows."""
        state.match, state.version, state.seal = play.row.id, play.version, play.seal
        state.scores, state.rounds, state.stand_in = play.scores, play.rounds, change.stand_in
        state.events = told_to(None, change.happenings)
        if play.wait:
            state.timer = self._timer.info(play.wait, now)
        elif play.row.status != "playing":
            state.result = Result(play.row.status, play.winners, play.row.seed)
        play.first_sent.setdefault(play.version, now)
        play.first_sent.pop(play.version - _VERSIONS_KEPT, None)

    def _describe_table(self) -> bool:
        """Encode the parts of a state that moves leave alone. True if they have changed."""
        room = self._room
        self._ready = set(room.ready)
        self._seats, self._table = encoded_once(_seats(room)), encoded_once(_table(room))
        described = room.row.status, room.paused, self._seats, self._table
        changed, self._described = described != self._described, described
        return changed


def _chat_lines(rows: Iterable[ChatRow]) -> list[ChatLine]:
    return [ChatLine(r.n, r.member, r.name, r.text, r.reaction, r.news) for r in rows]


def _seats(room: Room) -> list[SeatInfo]:
    return [
        SeatInfo(
            member=member.id,
            name=member.name,
            colour=member.colour or "",
            connected=member.bot is not None or room.presence.connected(member.id),
            bot=member.bot,
            away=member.away,
            wins=member.wins,
            new=member.new,
            ready=member.id in room.ready,
        )
        for member in room.members.seated
    ]


def _table(room: Room) -> TableInfo:
    row, game = room.row, room.game
    seat_of = {member.id: member.seat for member in room.members.seated}
    spectators = [
        SpectatorInfo(
            member=member.id,
            name=member.name,
            connected=room.presence.connected(member.id),
            wins=member.wins,
            wants_seat=member.wants_seat,
            claims=None if member.claims is None else seat_of.get(member.claims),
        )
        for member in room.members.spectators
    ]
    return TableInfo(
        code=row.code,
        game=row.game,
        options=room.options,
        timing=room.timing,
        pace=room.timing.pace,
        first=row.first,
        host=room.host,
        locked=row.locked,
        password=row.password_hash is not None,
        chat=row.chat,
        colours=game.colours,
        min_players=game.players[0],
        max_players=game.players[-1],
        matches=row.matches,
        spectators=spectators,
        blocker=_blocker(room),
    )


def _blocker(room: Room) -> Problem | None:
    try:
        if room.row.status == "lobby":
            matches.check_start(room)
    except Refusal as refusal:
        return Problem.of(refusal)
    return None
