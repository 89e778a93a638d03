"""Past matches, put straight into a database."""

from contextlib import closing
from functools import cache
from random import Random
from unittest.mock import patch

from msgspec import to_builtins

from app.storage.database import Database
from app.storage.queries.records import load_record
from app.storage.rows import CredentialRow, MatchRow, MemberRow, PlayerRow, RaceRow, TableRow
from app.storage.statements import write
from app.tables import credentials
from app.tables.play.live_match import LiveMatch, as_json
from app.tables.text import searchable
from app.tables.timing import Timing
from engine import games
from engine.game import Expire
from tests.support.sqlite import sqlite_url
from tests.support.tables import seeded_secrets

NOON = 1_750_075_200_000
"""16 June 2025, 12:00 UTC."""
DAY = 86_400_000


def _table(code, game, date):
    timing = to_builtins(Timing())
    return TableRow(code, game, {}, timing, None, date, date, started=True, next_member=10)


def listed(
    n, names=("Ana", "Ben"), *, game=None, at=NOON, minutes=7, won=(0,), first=0, status="finished"
):
    """The rows that lists and charts read, of a match with the id `n`. It has no log."""
    match_id, code, game = f"{n:016x}", f"{n % 10**10:010}", game or games.names()[0]
    won = won if status == "finished" else ()
    ended_at, length = (None, None) if status == "playing" else (at + int(minutes * 60_000), 0)
    dealt = game, 1, {}, {}, "00" * 32, len(names), False, first
    winning_seats = sum(1 << seat for seat in won)
    return [
        _table(code, game, at),
        MatchRow(match_id, code, *dealt, at, status, ended_at, length, winning_seats),
        *(
            PlayerRow(
                match_id,
                seat,
                seat,
                name,
                _searchable(name),
                "red",
                None,
                10 * seat - 10,
                seat in won,
                seat,
            )
            for seat, name in enumerate(names)
        ),
    ]


_searchable = cache(searchable)


def played(game, names=("Ana", "Ben", "Zoé"), *, seed=0, at=NOON, stop=None, options=None):
    """All the rows of a match played at random, with one race. Seat 0 has the token `token-0`.

    With `stop`, the host ends it after that many actions.
    """
    rules, rng = games.find(game), Random(seed)
    with patch.object(credentials, "secrets", seeded_secrets(f"{game} {seed}")):
        table = _table(credentials.new_code(), game, at)
        table.timing = {"react_ms": 3000, "reveal_ms": 2000, "turn_ms": None}
        members = [
            MemberRow(table.code, n, name, status="present", seat=n, colour=rules.colours[n])
            for n, name in enumerate(names)
        ]
        play = LiveMatch.deal(rules, rules.options(**options or {}), table, members, at)
    while play.wait and play.version != stop:
        at += rng.randrange(500, 4000)
        able = [seat for seat, legal in enumerate(play.legal) if legal]
        if play.wait.mover is None and (not able or rng.random() < 0.6):
            play.make(None, Expire(), "timer", at)
            continue
        seat, *rivals = rng.sample(able, len(able))
        if rivals and not play.races:
            play.races, tried = 1, as_json(play.legal[rivals[0]][0])
            sides = seat, at - 200, at - 10, 250, rivals[0], at - 162, at - 150, 20
            play.log(RaceRow(play.row.id, 1, play.version + 1, *sides, tried, rivals[0], "c"))
        play.make(seat, rng.choice(play.legal[seat]), "player", at, (seat, f"c{play.version}"))
    play.end("ended" if play.wait else "finished", at)
    tokens = [token_row(table.code, n, f"token-{n}") for n in range(len(names))]
    return [table, play.row, *members, *play.players, *tokens, *play.unsaved_log]


def token_row(code, member, token):
    return CredentialRow(code, credentials.digest(token), "token", member, 0, None)


def store(database, *matches):
    with database.transaction(writing=True) as connection:
        write(connection, (row for rows in matches for row in rows))


def store_at(server, *matches):
    """Into the SQLite file of a running server."""
    with closing(Database(sqlite_url(server.data_dir / "tablee.db"))) as db:
        store(db, *matches)


def record_of(database, rows):
    with database.transaction(writing=False) as connection:
        return load_record(connection, rows[1].id)


def admin_token(server):
    return (server.data_dir / "admin-token").read_text().strip()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
