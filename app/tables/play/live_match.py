"""A table's match: the engine's state, and the rows in which it is stored."""

from collections import Counter
from collections.abc import Container, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.storage.queries.load import StoredMatch, UnreadableMatch, stored_deal
from app.storage.rows import (
    MAX_NOTES,
    ActionRow,
    Ending,
    LogRow,
    MatchRow,
    MemberRow,
    NewsCode,
    PlayerRow,
    RoundScoreRow,
    SeatChangeRow,
    Source,
    TableRow,
    Write,
)
from app.tables import credentials
from app.tables.frames import encode
from app.tables.text import searchable
from engine.chance import seal
from engine.game import (
    Action,
    AnyGame,
    AnyMatch,
    Happening,
    Options,
    Seating,
    Wait,
    advance,
    totals,
)
from engine.log import replay

_NOBODY = frozenset[int]()


def as_json(action: Action) -> str:
    return encode(action).decode()


class Mood(Struct, frozen=True):
    """What the bots' reactions remember between moves. It is not stored."""

    totals: Sequence[int] = ()
    """By seat, as of the last time that someone had to move. Higher is better."""
    quiet_until: int = 0
    """The first version at which a bot may react again."""
    highlight: bool = False
    """Whether the game has highlighted a move since `totals`."""


class LiveMatch(Struct):
    """Fields are replaced, never changed in place, so that a shallow copy is enough for a draft.

    The exceptions are `engine` and `movers`, which are the same objects in every copy. Only `make`
    changes them, and the engine guarantees that a refused move changes nothing.
    """

    game: AnyGame
    options: Options
    engine: AnyMatch
    row: MatchRow
    players: Sequence[PlayerRow]
    seal: str
    version: int = 0
    races: int = 0
    seat_changes: int = 0
    unsaved_log: tuple[LogRow, ...] = ()
    movers: Counter[tuple[int | None, int | None]] = msgspec.field(default_factory=Counter)
    """By seat and member, how many moves they made. The member is None for a bot's moves."""

    happenings: Sequence[Happening] = ()
    """What led to this version."""
    moved_at: int = 0
    """The date of this version."""
    stand_in: int | None = None
    """The seat whose time ran out, if its stand-in made this version."""
    misses: dict[int, int] = {}
    """By seat, how many times in a row its time has run out."""
    ready: frozenset[int] = frozenset()
    """The members who are done with the score sheet. Everyone is shown them."""
    going_on: frozenset[int] = frozenset()
    """The members who have finished with a discreet window. No frame reveals who they are."""
    stretched_by: int | None = None
    """The member who has asked for the present wait to be longer."""
    wait_ids: tuple[int, ...] = ()
    """The ids of the present wait. A window within a round gets a new one each time it restarts."""
    mood: Mood | None = None
    """None in a match without bots."""

    # These are read from the engine once for each version, and reused by frames, bots and races.
    wait: Wait | None = None
    winners: tuple[int, ...] = ()
    legal: Sequence[Sequence[Action]] = ()
    rounds: Sequence[Sequence[int]] = ()
    scores: Sequence[int] = ()

    @classmethod
    def deal(
        cls,
        game: AnyGame,
        options: Options,
        table: TableRow,
        seated: Sequence[MemberRow],
        date: int,
        seed: bytes | None = None,
    ) -> "LiveMatch":
        seed, match_id = seed or credentials.new_seed(), credentials.new_match_id()
        players = [_player(match_id, seat, member) for seat, member in enumerate(seated)]
        first = next((member.seat for member in seated if member.id == table.first), None)
        seating = Seating(tuple(player.colour for player in players), first)
        engine, happenings = game.deal(options, seating, seed)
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
            first_seat=engine.first,
            started_at=date,
        )
        match = cls(game, options, engine, row, players, seal(seed), happenings=happenings)
        match.moved_at, match.mood = date, _first_mood(players)
        match.refresh()
        return match

    @classmethod
    def resume(cls, stored: StoredMatch) -> "LiveMatch":
        game, options, seating, seed = stored_deal(stored)
        if stored.actions and stored.actions[-1].version != len(stored.actions):
            raise UnreadableMatch(f"the log of match {stored.row.id} has a gap")
        log = ((row.seat, row.action) for row in stored.actions)
        engine = replay(game, options, seating, seed, log)
        counts = len(stored.actions), len(stored.races), len(stored.seat_changes)
        match = cls(game, options, engine, stored.row, stored.players, seal(seed), *counts)
        match.movers.update((row.seat, row.member) for row in stored.actions)
        match.mood = _first_mood(stored.players)
        match.refresh()
        return match

    def copy(self) -> "LiveMatch":
        return replace(self, unsaved_log=())

    def writes_since(self, saved: "LiveMatch | None") -> list[Write]:
        """The writes that turn the rows of `saved` into this match's. Pass None for a new match."""
        writes: list[Write] = [] if saved and self.row == saved.row else [self.row]
        if not saved or self.players != saved.players:
            writes += self.players
        writes += self.unsaved_log
        return writes

    def refresh(self) -> None:
        """Ask the engine where the match now stands."""
        engine, seats, before = self.engine, range(len(self.players)), self.wait
        waiting = engine.waiting()
        if isinstance(waiting, Wait):
            self.wait = waiting if self.row.status == "playing" else None
        else:
            self.wait, self.winners = None, waiting.winners
        wait = self.wait
        if not (before and wait and before.id == wait.id):
            self.ready = self.going_on = _NOBODY
            if not (before and wait and before.discreet and wait.discreet):
                self.stretched_by, self.wait_ids = None, ()
            self.wait_ids += (wait.id,) if wait else ()
        self.legal = tuple(map(engine.legal, seats)) if wait else ((),) * len(seats)
        if not self.scores or len(engine.rounds()) > len(self.rounds):
            self.rounds, self.scores = engine.rounds(), totals(engine, len(seats))

    def make(
        self,
        seat: int | None,
        action: Action,
        source: Source,
        date: int,
        command: tuple[int, str] | tuple[None, None] = (None, None),
    ) -> None:
        """Play and log one action, or raise the engine's `Refusal`. `command` is (member, id)."""
        self.happenings = advance(self.engine, seat, action)
        self.movers[seat, command[0]] += 1
        self.stand_in = seat if source == "stand_in" else None
        self.version, self.moved_at = self.version + 1, date
        row = ActionRow(self.row.id, self.version, seat, as_json(action), source, date, *command)
        self.unsaved_log += (row,)
        scored = len(self.rounds)
        self.refresh()
        for number, scores in enumerate(self.rounds[scored:], scored + 1):
            self.log(*(RoundScoreRow(self.row.id, number, *each) for each in enumerate(scores)))
            self.players = [replace(p, score=self.scores[p.seat]) for p in self.players]

    def log(self, *rows: LogRow) -> None:
        self.unsaved_log += rows

    def end(self, ending: Ending, date: int, programs: Container[int] = ()) -> None:
        winning_seats = sum(1 << seat for seat in self.winners)
        self.row = replace(
            self.row, status=ending, ended_at=date, length=self.version, winning_seats=winning_seats
        )
        self.players = [
            replace(
                each, won=each.seat in self.winners, counts_for=self._main_mover(each, programs)
            )
            for each in self.players
        ]
        self.refresh()

    def _main_mover(self, player: PlayerRow, programs: Container[int]) -> int | None:
        """The person who made most of a seat's moves. A tie goes to whoever has the seat now."""
        present = None if player.bot else player.member
        movers = [present, *(member for seat, member in self.movers if seat == player.seat)]
        main = max(movers, key=lambda member: self.movers[player.seat, member])
        return None if main in programs else main

    def note_seat_change(self, member: MemberRow, news: NewsCode, date: int) -> None:
        seat = member.seat
        assert seat is not None
        self.misses = self.misses | {seat: 0}
        if self.seat_changes < MAX_NOTES:
            self.seat_changes += 1
            where = self.row.id, self.seat_changes, self.version, date
            self.log(SeatChangeRow(*where, seat, member.id, member.name, news, member.away))
        self._reseat(member)

    def rename(self, member: MemberRow) -> None:
        names = {"name": member.name, "search_name": searchable(member.name)}
        self.players = [replace(p, **names) if p.member == member.id else p for p in self.players]

    def _reseat(self, member: MemberRow) -> None:
        """Record this member, under their present name, as the player of their seat."""
        seat = member.seat
        assert seat is not None
        player = replace(_player(self.row.id, seat, member), score=self.scores[seat])
        self.players = [player if each.seat == seat else each for each in self.players]


def _first_mood(players: Sequence[PlayerRow]) -> Mood | None:
    return Mood() if any(player.bot for player in players) else None


def _player(match_id: str, seat: int, member: MemberRow) -> PlayerRow:
    assert member.colour is not None
    name = member.name
    return PlayerRow(match_id, seat, member.id, name, searchable(name), member.colour, member.bot)
