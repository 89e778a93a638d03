"""A table's match: the engine's state, and the rows that keep it."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from app.storage.loading import StoredMatch
from app.storage.rows import (
    ActionRow,
    Away,
    Ending,
    MatchRow,
    MemberRow,
    NewsCode,
    PlayerRow,
    RoundScoreRow,
    SeatChangeRow,
    Source,
    TableRow,
)
from app.tables import keys
from app.tables.change import Change
from app.tables.frames import encode
from app.tables.text import searchable
from engine import games
from engine.chance import seal
from engine.game import Action, AnyGame, AnyMatch, Options, Seating, Wait, advance, totals
from engine.log import replay

MAX_NOTES = 5000
"""Of seat changes, and as many races. They are not actions, so a match's length is no bound."""


def as_json(action: Action) -> str:
    return encode(action).decode()


def stored_deal(stored: StoredMatch) -> tuple[AnyGame, Options, Seating, bytes]:
    """What a stored match was dealt from."""
    row = stored.row
    game = games.find(row.game, row.rules_version)
    if game is None:
        raise LookupError(f"no rules for {row.game} version {row.rules_version}")
    colours = tuple(player.colour for player in stored.players)
    seating = Seating(colours, row.first_seat if row.first_named else None)
    return game, msgspec.convert(row.options, game.options), seating, bytes.fromhex(row.seed)


class Play:
    def __init__(
        self, game: AnyGame, options: Options, match: AnyMatch, stored: StoredMatch
    ) -> None:
        self.game = game
        self.options = options
        self.match = match
        self.row = stored.row
        self.players = stored.players
        self.seal = seal(bytes.fromhex(stored.row.seed))
        self.version = len(stored.actions)
        self.races = len(stored.races)
        self.scores = totals(match, len(self.players))
        self.misses: dict[int, int] = {}
        """By seat, how many times in a row its time has run out."""
        self._seat_changes = len(stored.seat_changes)
        self.legal: Sequence[Sequence[Action]] = [()] * len(self.players)
        self.legal_json: Sequence[bytes] = [b"[]"] * len(self.players)
        self.rounds = match.rounds()
        self.first_sent: dict[int, float] = {}
        """When each recent version was first sent."""
        self._look()

    @classmethod
    def deal(
        cls,
        game: AnyGame,
        options: Options,
        table: TableRow,
        seated: Sequence[MemberRow],
        date: int,
        change: Change,
    ) -> "Play":
        seed, match_id = keys.new_seed(), keys.new_match_id()
        players = [_player(match_id, seat, member) for seat, member in enumerate(seated)]
        first = next((member.seat for member in seated if member.id == table.first), None)
        seating = Seating(tuple(player.colour for player in players), first)
        match, change.happenings = game.deal(options, seating, seed)
        row = MatchRow(
            id=match_id,
            table_code=table.code,
            game=game.name,
            rules_version=game.rules_version,
            options=msgspec.to_builtins(options),
            timing=table.timing,
            seed=seed.hex(),
            players=len(players),
            first_named=first is not None,
            first_seat=match.first,
            started_at=date,
        )
        change.writes += [row, *players]
        change.dealt = change.moved = True
        return cls(game, options, match, StoredMatch(row, players, [], [], []))

    @classmethod
    def resume(cls, stored: StoredMatch) -> "Play":
        game, options, seating, seed = stored_deal(stored)
        if stored.actions and stored.actions[-1].version != len(stored.actions):
            raise LookupError("the log has a gap")
        log = ((row.seat, row.action) for row in stored.actions)
        return cls(game, options, replay(game, options, seating, seed, log), stored)

    def _look(self) -> None:
        """Ask the engine once per version. Frames, bots and races all share the answers."""
        match = self.match
        waiting = match.waiting()
        if isinstance(waiting, Wait):
            self.wait = waiting if self.row.status == "playing" else None
            self.winners: tuple[int, ...] = ()
        else:
            self.wait, self.winners = None, waiting.winners
        legal, legal_json = [], list(self.legal_json)
        for seat, before in enumerate(self.legal):
            legal.append(match.legal(seat) if self.wait else ())
            if legal[seat] is not before:
                legal_json[seat] = encode(legal[seat])
        self.legal, self.legal_json = legal, legal_json

    def make(
        self,
        seat: int | None,
        action: Action,
        source: Source,
        date: int,
        change: Change,
        command: tuple[int, str] | tuple[None, None] = (None, None),
    ) -> None:
        """Play and log one action, or raise the engine's `Refusal`. `command` is (member, id)."""
        change.happenings = advance(self.match, seat, action)
        change.moved = True
        self.version += 1
        change.writes.append(
            ActionRow(self.row.id, self.version, seat, as_json(action), source, date, *command)
        )
        if len(self.match.rounds()) > len(self.rounds):
            self._score(change)
        self._look()

    def _score(self, change: Change) -> None:
        scored, self.rounds = len(self.rounds), self.match.rounds()
        change.writes += [
            RoundScoreRow(self.row.id, number, seat, score)
            for number, scores in enumerate(self.rounds[scored:], scored + 1)
            for seat, score in enumerate(scores)
        ]
        self.scores = totals(self.match, len(self.players))
        self.players = [replace(p, score=self.scores[p.seat]) for p in self.players]
        change.writes += self.players

    def end(self, ending: Ending, date: int, change: Change) -> None:
        winning_seats = sum(1 << seat for seat in self.winners)
        self.row = replace(
            self.row, status=ending, ended_at=date, length=self.version, winning_seats=winning_seats
        )
        self.players = [replace(p, won=p.seat in self.winners) for p in self.players]
        change.writes += [self.row, *self.players]
        self._look()

    def note(
        self, member: MemberRow, news: NewsCode, reason: Away | None, date: int, change: Change
    ) -> None:
        """Record that a seat has changed hands."""
        seat = member.seat
        assert seat is not None
        if self._seat_changes < MAX_NOTES:
            self._seat_changes += 1
            where = self.row.id, self._seat_changes, self.version, date
            change.writes.append(SeatChangeRow(*where, seat, member.id, member.name, news, reason))
        if member.id != self.players[seat].member:
            self.players[seat] = replace(
                _player(self.row.id, seat, member), score=self.scores[seat]
            )
            change.writes.append(self.players[seat])


def _player(match_id: str, seat: int, member: MemberRow) -> PlayerRow:
    assert member.colour is not None
    name = member.name
    return PlayerRow(match_id, seat, member.id, name, searchable(name), member.colour, member.bot)
