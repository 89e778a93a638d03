"""Properties of the arbiter, on a clock that is only a number."""

from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.tables.arbiter import MAX_ALLOWANCE_MS, Arbiter, RoundTrip, precedence

SEATS = 4
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@dataclass(frozen=True)
class Play:
    seat: int
    arrival: float
    claimed: float
    out_of_turn: bool = True


times = st.floats(0, 1500)
any_allowances = st.lists(st.floats(0, MAX_ALLOWANCE_MS), min_size=SEATS, max_size=SEATS)
any_plays = st.lists(
    st.builds(Play, st.integers(0, SEATS - 1), times, st.floats(-1e9, 1e9) | times, st.booleans()),
    max_size=12,
)


def run(plays, allowances, timers=(), active=0):
    """Feed plays in as they arrive, and return (time of leaving, entry) in order of leaving."""
    arbiter, left, now = Arbiter(), [], 0.0
    waited_for = dict(enumerate(allowances))
    for deadline in timers:
        arbiter.schedule("timer", deadline)
    arriving = sorted(plays, key=lambda play: play.arrival)
    while arriving or len(arbiter):
        due = arbiter.due(waited_for)
        if arriving and arriving[0].arrival <= max(due, now):
            play = arriving.pop(0)
            now = play.arrival
            place = precedence(
                play.seat, out_of_turn=play.out_of_turn, active=active, players=SEATS
            )
            allowance = allowances[play.seat]
            arbiter.admit(
                play, play.seat, place, claimed=play.claimed, arrival=now, allowance=allowance
            )
        else:
            now = max(now, due)
            left.append((now, arbiter.pop()))
    return left


@seeded
@given(any_plays, any_allowances, st.lists(times, max_size=2))
def test_entries_leave_once_each_in_order_of_moment(plays, allowances, timers):
    left = [entry for _, entry in run(plays, allowances, timers)]

    assert len({entry.serial for entry in left}) == len(plays) + len(timers) == len(left)
    assert [entry.moment for entry in left] == sorted(entry.moment for entry in left)


@seeded
@given(any_plays, any_allowances)
def test_a_seats_own_plays_keep_their_order_whatever_it_claims(plays, allowances):
    left = [entry.item for _, entry in run(plays, allowances)]

    for seat in range(SEATS):
        sent = sorted((play for play in plays if play.seat == seat), key=lambda p: p.arrival)
        assert [play for play in left if play.seat == seat] == sent


@seeded
@given(any_plays, any_allowances, st.lists(times, max_size=2))
def test_nothing_is_held_past_the_cap(plays, allowances, timers):
    for when, entry in run(plays, allowances, timers):
        # A timer's deadline is rounded up to a whole millisecond.
        assert when <= max(entry.arrival, entry.moment) + max(allowances)


@seeded
@given(any_plays, any_allowances)
def test_a_lie_about_thinking_time_gains_no_more_than_the_allowance(plays, allowances):
    for _, entry in run(plays, allowances):
        play = entry.item
        assert int(play.arrival - allowances[play.seat]) <= entry.moment <= play.arrival


@seeded
@given(st.lists(st.floats(0, 1e7), min_size=1, max_size=40))
def test_no_delaying_of_pongs_earns_more_than_the_cap(samples):
    trip = RoundTrip()
    for sample in samples:
        trip.measure(sample)
        assert 0 <= trip.allowance <= MAX_ALLOWANCE_MS


@seeded
@given(
    any_allowances,
    st.lists(st.integers(0, 900), min_size=SEATS, max_size=SEATS, unique=True),
    st.data(),
)
def test_honest_players_finish_in_order_of_thinking_time(allowances, thinks, data):
    plays = [
        Play(seat, think + data.draw(st.floats(0, int(allowances[seat]))), think)
        for seat, think in enumerate(thinks)
    ]

    assert [entry.moment for _, entry in run(plays, allowances)] == sorted(thinks)


def test_a_dead_heat_goes_to_reactions_then_the_turn_then_the_timer_in_seat_order():
    plays = [Play(2, 100.1, 100.1, out_of_turn=False), *(Play(s, 100.5, 100.5) for s in (0, 1, 3))]

    left = run(plays, [5] * SEATS, timers=[100], active=2)

    assert [entry.seat for _, entry in left] == [3, 0, 1, 2, None]


def test_only_the_other_seats_that_could_act_are_waited_for():
    arbiter = Arbiter()
    place = precedence(0, out_of_turn=True, active=0, players=3)
    arbiter.admit("play", 0, place, claimed=1000, arrival=1000, allowance=300)

    assert arbiter.due({0: 300}) == 1000
    assert arbiter.due({0: 300, 1: 20, 2: 90}) == 1090


def test_a_withdrawn_entry_never_leaves():
    arbiter = Arbiter()
    first, second = arbiter.schedule("first", 10), arbiter.schedule("second", 20)

    arbiter.withdraw(first)

    assert (arbiter.pop(), arbiter.head) == (second, None)


def test_the_allowance_is_the_smoothed_round_trip_and_four_deviations():
    trip = RoundTrip()
    for sample in (700, 40, 56):
        trip.measure(sample)

    assert (trip.smoothed, trip.deviation) == pytest.approx((42, 19))
    assert trip.allowance == pytest.approx(42 + 4 * 19)
