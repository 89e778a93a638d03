"""Who sits with whom in a tournament's round."""

from collections import Counter
from itertools import combinations, count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.tables.state.draw import draw

seeded = settings(derandomize=True, deadline=None)


def alone(people):
    return [[member] for member in range(people)]


def repeats(rounds):
    pairs = (
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )
    return sum(times - 1 for times in Counter(pairs).values())


def test_fourteen_people_at_six_seats_sit_five_five_and_four():
    assert [len(table) for table in draw(alone(14), 6, {}, [])] == [5, 5, 4]


@seeded
@given(st.integers(1, 120), st.integers(2, 10), st.randoms(use_true_random=False))
def test_everyone_sits_once_at_as_few_tables_as_will_do_of_nearly_equal_size(people, seats, rng):
    earlier = draw(alone(people), seats, {}, [])
    scores = {member: rng.random() for member in range(people)}

    tables = draw(alone(people), seats, scores, earlier)

    sizes = [len(table) for table in tables]
    assert sorted(member for table in tables for member in table) == list(range(people))
    assert (len(tables), max(sizes) <= seats) == (-(-people // seats), True)
    assert max(sizes) - min(sizes) <= 1


@seeded
@given(st.lists(st.integers(1, 4), min_size=1, max_size=40), st.integers(4, 10))
def test_people_who_share_a_device_stay_together(sizes, seats):
    ids = count()
    parties = [[next(ids) for _ in range(size)] for size in sizes]

    tables = draw(parties, seats, {}, draw(parties, seats, {}, []))

    assert all(any(set(party) <= set(table) for table in tables) for party in parties)
    assert sum(map(len, tables)) == sum(sizes)
    assert all(1 <= len(table) <= seats for table in tables)


@seeded
@given(st.permutations(range(14)))
def test_with_no_earlier_tables_the_leaders_sit_together(order):
    scores = {member: -place for place, member in enumerate(order)}

    assert draw(alone(14), 6, scores, []) == [order[:5], order[5:10], order[10:]]


def test_nobody_meets_anyone_twice_where_there_is_room_to_avoid_it():
    rng, rounds = Random(1), []
    for _ in range(3):
        scores = {member: rng.random() for member in range(60)}
        rounds.append(draw(alone(60), 4, scores, [table for each in rounds for table in each]))

    assert repeats(rounds) == 0
