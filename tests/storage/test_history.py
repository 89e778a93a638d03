"""Searches and charts, on both databases."""

from contextlib import closing

import pytest

from app.storage.database import Database
from app.storage.migrate import migrate
from app.storage.queries import history
from app.storage.queries.console import admin as admin_queries
from app.storage.queries.console.overview import SeatWins, overview
from app.storage.queries.history import Name, Search, find_matches
from app.tables.text import searchable
from engine import games
from engine.record import verify
from tests.support.past import DAY, NOON, listed, played, record_of, store
from tests.support.tables import InProcessTables

ONE, OTHER = games.names()[:2]


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as opened:
        migrate(opened)
        yield opened


def run(database, query, *arguments):
    with database.transaction(writing=True) as connection:
        return query(connection, *arguments)


def found(database, limit=50, after=None, name=None, **filters):
    search = Search(name=name and Name(name, searchable), **filters)
    return [int(each.id, 16) for each in run(database, find_matches, search, limit, after)]


def test_each_filter_narrows_the_list_which_is_newest_first(database):
    store(
        database,
        listed(1, game=ONE),
        listed(2, game=OTHER, at=NOON + DAY, status="abandoned"),
        listed(3, ("Cy", "Ana"), game=OTHER, at=NOON + 2 * DAY, won=(0, 1)),
        listed(4, ("Cy", "Di"), game=ONE, at=NOON - DAY, status="playing"),
    )
    assert found(database) == [3, 2, 1, 4]
    assert found(database, game=OTHER) == [3, 2]
    assert found(database, status="finished") == [3, 1]
    assert found(database, since=NOON, before=NOON + 2 * DAY) == [2, 1]
    assert found(database, name="cy", game=ONE) == [4]
    assert found(database, tables=["0000000002"]) == [2]
    (newest,) = run(database, find_matches, Search(), 1)
    assert (newest.players, newest.scores, newest.winners) == (["Cy", "Ana"], [-10, 0], [0, 1])


def test_a_name_is_found_by_any_part_and_has_no_wildcards(database):
    names = ["ZOÉ-Lou", "100%", "a_b", "axb", "a\\b", "a/b", "Œdipe", "李雷"]
    store(database, *(listed(n, (name, f"{name} 2")) for n, name in enumerate(names)))
    wanted = {"zoe": 0, "É-l": 0, "%": 1, "a_b": 2, "\\": 4, "/": 5, "oedi": 6, "雷": 7}
    for typed, n in wanted.items():
        assert found(database, name=typed) == [n], typed
    assert found(database, name="nobody") == []


def test_a_name_is_found_among_the_newest_matches_or_far_behind_them(database):
    count = 2 * history.LOOK_AHEAD + 5
    names = {0: ("Cy", "Di"), 1: ("Cy", "Ed"), count - 2: ("Di", "Ed"), count - 1: ("Ed", "Fay")}
    store(database, *(listed(n, names.get(n, ("Al", "Bo")), at=NOON + n) for n in range(count)))
    assert found(database, 2, name="ed") == [count - 1, count - 2]
    assert found(database, 2, name="di") == [count - 2, 0]
    assert found(database, 2, name="cy") == [1, 0]


async def test_a_player_is_found_though_their_seat_was_given_to_someone_else(database_url):
    async with InProcessTables(database_url) as tables:
        (host,) = await tables.table(ONE, 1, start=False)
        leaver = await tables.join(host.code, "Zoé")
        await host.do("start")
        removed, last = [
            await tables.join(host.code, name, watch=True) for name in ("Chloé", "Max")
        ]
        leaver.post("leave")
        await host.do("give_seat", member=removed.me, seat=1)
        await host.do("remove", member=removed.me)
        await host.do("give_seat", member=last.me, seat=1)
        database, given, now = tables.database, int(host.state["match"], 16), tables.clock.date()
        store(
            database, listed(1, ("Zoe", "Al"), at=now - DAY), listed(2, ("Zoe", "Al"), at=now + 1)
        )

        assert [found(database, name=name) for name in ("CHLOE", "max")] == [[given], [given]]
        assert found(database, name="zoe") == [2, given, 1]
        assert found(database, 2, name="oe") == [2, given]
        assert found(database, name="zoe", status="finished") == [2, 1]


def test_pages_neither_skip_nor_repeat_matches_that_started_together(database):
    store(database, *(listed(n, at=NOON + n // 4) for n in range(1, 11)))
    seen, after = [], None
    while page := run(database, find_matches, Search(), 3, after):
        seen += [int(each.id, 16) for each in page]
        after = page[-1].started_at, page[-1].id
        store(database, listed(100 + len(seen), at=NOON + DAY))
    assert seen == list(range(10, 0, -1))


def test_the_overview_counts_its_period_by_day_ending_length_and_starting_seat(database):
    three = "Ana", "Ben", "Cy"
    store(
        database,
        listed(1, three, first=2, won=(2,), minutes=4.9),
        listed(2, three, first=2, won=(0,), minutes=5, at=NOON + DAY - 1),
        listed(3, three, first=0, won=(0, 2), minutes=90, at=NOON + 2 * DAY),
        listed(4, first=0, won=(1,), minutes=25),
        listed(5, status="abandoned"),
        listed(6, status="playing", game=OTHER),
        listed(7, at=NOON - 1),
        listed(8, at=NOON + 3 * DAY),
    )
    figures = run(database, overview, NOON, 3)
    assert figures.per_day == [5, 0, 1]
    by_game = {each.game: each for each in figures.games}
    assert by_game[ONE].statuses == {"finished": 4, "abandoned": 1}
    assert by_game[ONE].lengths == [1, 1, 0, 1, 0, 1]
    assert by_game[ONE].seats == [SeatWins(2, 1, [0, 1]), SeatWins(3, 3, [1.5, 1, 0.5])]
    assert (by_game[OTHER].statuses, by_game[OTHER].seats) == ({"playing": 1}, [])


def test_a_match_as_a_table_stores_it_verifies_and_counts_as_a_win(database):
    store(database, rows := played(ONE))
    record = record_of(database, rows)
    verify(record)
    assert record.races[0].margin_ms == 38
    ((size,),) = [game.seats for game in run(database, overview, NOON, 1).games]
    winners = [(rows[1].first_seat + place) % 3 for place, won in enumerate(size.wins) if won]
    assert sorted(winners) == record.winners != []


def test_a_session_is_open_until_it_expires_or_is_closed(database):
    for digest in "ab":
        run(database, admin_queries.open_session, digest, NOON, NOON + 10)
    run(database, admin_queries.close_session, "b")
    asked = ("a", NOON + 9), ("a", NOON + 10), ("b", NOON), ("c", NOON)
    assert [run(database, admin_queries.is_open, *each) for each in asked] == [
        True,
        False,
        False,
        False,
    ]
