"""What players were told, held against what the database has."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import msgspec

from app.storage.queries import history
from app.storage.queries.load import load_match, stored_deal
from app.storage.queries.records import load_record
from engine.game import Expire, advance, totals
from engine.log import read_action
from engine.record import verify


@dataclass
class _Told:
    views: dict = field(default_factory=lambda: defaultdict(set))
    """By version: each (seat, hash of its view) that was shown."""
    acks: dict = field(default_factory=dict)
    """By command id: the version that it made, the seat, and the action."""
    refused: set = field(default_factory=set)


class AuditTrail:
    def __init__(self) -> None:
        self.checked: Counter[str] = Counter()
        """Of the matches that have ended: `matches`, `actions`, `acks`, `views`, `races`."""
        self.open = defaultdict(_Told)
        self._left = set()

    def shown(self, match, version, seat, view):
        self.open[match].views[version].add((seat, hash(view)))

    def acked(self, match, command_id, version, seat, action):
        entry = version, seat, action
        assert self.open[match].acks.setdefault(command_id, entry) == entry, "two different acks"

    def refused(self, match, command_id):
        self.open[match].refused.add(command_id)

    def left(self, match):
        """Its players saw it end, and will be told no more."""
        self._left.add(match)

    def audit(self, database) -> None:
        """Fails unless all that was told is stored, once. A match that has ended must verify."""
        with database.transaction(writing=False) as connection:
            for match, told in list(self.open.items()):
                stored = load_match(connection, match)
                assert stored, f"match {match} was shown, and is lost"
                _check_commands(stored.actions, told)
                _check_replay(stored, told, history.round_scores(connection, match))
                if match in self._left:
                    record = load_record(connection, match)
                    assert record, f"match {match} was shown to end, and has not"
                    assert record.status == "finished"
                    verify(record)
                    self.checked.update(
                        matches=1,
                        actions=len(stored.actions),
                        races=len(stored.races),
                        acks=len(told.acks),
                        views=sum(map(len, told.views.values())),
                    )
                    del self.open[match]
                    self._left.remove(match)


def _check_commands(actions, told):
    commands = [row for row in actions if row.command_id]
    by_id = {row.command_id: row for row in commands}
    assert len(by_id) == len(commands), "a command took effect twice"
    assert not told.refused & by_id.keys(), "a refused command took effect"
    for command_id, acked in told.acks.items():
        row = by_id.get(command_id)
        assert row, f"an acknowledged action is lost: {acked}"
        assert (row.version, row.seat, msgspec.json.decode(row.action)) == acked


def _check_replay(stored, told, round_scores):
    """Every view that anyone saw must be the view that the log gives at that version."""
    assert [row.version for row in stored.actions] == list(range(1, len(stored.actions) + 1))
    assert max(told.views, default=0) <= len(stored.actions), "a shown action is lost"
    game, options, seating, seed = stored_deal(stored)
    match, _ = game.deal(options, seating, seed)
    for version, row in enumerate([None, *stored.actions]):
        if row:
            action = Expire() if row.seat is None else read_action(game, row.action)
            advance(match, row.seat, action)
        for seat, seen in told.views.get(version, ()):
            assert hash(msgspec.json.encode(match.view(seat))) == seen, f"version {version} differs"
    assert round_scores == [list(scores) for scores in match.rounds()], "round scores differ"
    assert [player.score for player in stored.players] == totals(match, len(stored.players))
