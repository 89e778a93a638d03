"""Loading a stored match, either as its full record or as only its public facts."""

from dataclasses import dataclass, replace

import msgspec
from sqlalchemy import Connection

from app.storage import models, rows
from app.storage.queries import history
from app.storage.queries.load import fetch, load_match
from engine import record
from engine.chance import seal


@dataclass(frozen=True)
class Sheet:
    """The public facts of a match. It has no seed, actions or races, so it is safe during play."""

    summary: history.Summary
    players: list[record.Player]
    options: dict[str, object]
    timing: dict[str, object]
    first_seat: int
    seal: str
    rounds: list[list[int]]
    seat_changes: list[record.SeatChange]


def load_sheet(connection: Connection, match_id: str) -> Sheet | None:
    found = fetch(connection, rows.MatchRow, models.Match.id == match_id)
    if not found:
        return None
    players = fetch(connection, rows.PlayerRow, models.Player.match_id == match_id)
    changes = fetch(connection, rows.SeatChangeRow, models.SeatChange.match_id == match_id)
    return Sheet(
        summary=history.summaries(connection, [match_id])[0],
        players=[_player(player) for player in players],
        options=found[0].options,
        timing=found[0].timing,
        first_seat=found[0].first_seat,
        seal=seal(bytes.fromhex(found[0].seed)),
        rounds=history.round_scores(connection, match_id),
        seat_changes=_seat_changes(changes, players),
    )


def load_record(connection: Connection, match_id: str) -> record.Record | None:
    """Returns the match's record, or None if the match is unknown or has not ended.

    The scores are the stored ones, so that a replay can check them.
    """
    stored = load_match(connection, match_id)
    if stored is None or stored.row.ended_at is None:
        return None
    row = stored.row
    made = record.Record(
        format=record.FORMAT,
        format_version=record.FORMAT_VERSION,
        id=row.id,
        game=row.game,
        rules_version=row.rules_version,
        status=row.status,
        started_at=row.started_at,
        ended_at=stored.row.ended_at,
        options=row.options,
        timing=row.timing,
        players=[_player(player) for player in stored.players],
        first=row.first_seat if row.first_named else None,
        seal=seal(bytes.fromhex(row.seed)),
        seed=row.seed,
        rounds=history.round_scores(connection, match_id),
        scores=[player.score for player in stored.players],
        winners=[player.seat for player in stored.players if player.won],
        length=row.length or 0,
        actions=[
            record.Step(each.seat, msgspec.json.decode(each.action), each.source, each.at)
            for each in stored.actions
        ],
        races=[_race(race) for race in stored.races],
        seat_changes=_seat_changes(stored.seat_changes, stored.players),
        checksum="",
    )
    return replace(made, checksum=record.checksum(made))


def _player(row: rows.PlayerRow) -> record.Player:
    return record.Player(row.name, row.colour, row.bot)


def _seat_changes(
    changes: list[rows.SeatChangeRow], players: list[rows.PlayerRow]
) -> list[record.SeatChange]:
    """Someone who changed their name in the match has their last name throughout."""
    names = {row.member: row.name for row in changes} | {row.member: row.name for row in players}
    return [
        record.SeatChange(row.version, row.at, row.seat, names[row.member], row.change, row.reason)
        for row in changes
    ]


def _race(row: rows.RaceRow) -> record.Race:
    return record.Race(
        row.version,
        record.Runner(row.winner, row.winner_moment, row.winner_arrival, row.winner_allowance_ms),
        record.Runner(row.loser, row.loser_moment, row.loser_arrival, row.loser_allowance_ms),
        max(row.loser_moment - row.winner_moment, 0),
        msgspec.json.decode(row.action),
    )
