"""What every game must do, whatever its options and players. A registered game is tested here."""

import pickle
from random import Random

import msgspec
import pytest

from app.commands.remote.seat import view_type
from engine.arne.bots.searching import EFFORTS, Effort
from engine.game import Outcome, Seating, advance, told_to
from engine.games import EDITIONS
from engine.refusal import Refusal
from engine.simulate import play_match
from tests.engine.playthrough import Playthrough, everything, kit_of, known_to

CASES = [
    pytest.param(
        (game, options, players, seed),
        id="-".join([game.name, str(players), *(f"{k}={v}" for k, v in options.items())]),
    )
    for game in EDITIONS
    for seed, (options, players) in enumerate(kit_of(game).CASES)
]


@pytest.fixture(params=CASES)
def play(request):
    return Playthrough(*request.param)


def copy_of(match):
    """At less than half the cost of `deepcopy`."""
    return pickle.loads(pickle.dumps(match))


@pytest.mark.parametrize("game", EDITIONS, ids=lambda game: game.name)
def test_the_cases_cover_every_number_of_players_and_every_option(game):
    cases = kit_of(game).CASES
    assert {players for _, players in cases} == set(game.players)
    changed = {name for options, _ in cases for name in options}
    assert changed == set(game.options.__struct_fields__)


def test_cards_are_conserved(play):
    dealt = play.kit.cards(play.match)
    assert dealt
    for _ in play.steps():
        assert play.kit.cards(play.match) == dealt
    assert play.kit.cards(play.match) == dealt


def test_someone_can_always_act_and_the_match_ends(play):
    match = play.match
    for _ in play.steps():
        wait = match.waiting()
        assert {seat for seat in play.seats if match.legal(seat)} <= set(wait.contenders)
        if wait.mover is not None:
            assert not all(match.out_of_turn(action) for action in match.legal(wait.mover))
            with pytest.raises(Refusal):
                match.expire()
        for seat in set(play.seats) - {wait.mover}:
            assert all(match.out_of_turn(action) for action in match.legal(seat))

    winners = match.waiting().winners
    assert winners
    assert set(winners) <= set(play.seats)
    assert {len(scores) for scores in match.rounds()} == {len(play.seats)}
    assert not any(match.legal(seat) for seat in play.seats)
    with pytest.raises(Refusal):
        match.expire()


def test_a_new_kind_of_wait_or_a_new_mover_starts_the_timer_afresh(play):
    waits = [play.match.waiting() for _ in play.steps()]
    first_with_id = {}
    for wait in waits:
        first = first_with_id.setdefault(wait.id, wait)
        assert (wait.name, wait.mover, wait.share) == (first.name, first.mover, first.share)


def test_what_is_listed_is_accepted_once(play):
    rng = Random(1)
    for _ in play.steps():
        listed = [(seat, action) for seat in play.seats for action in play.match.legal(seat)]
        assert len(set(listed)) == len(listed)
        if listed and rng.random() < 0.1:
            seat, action = rng.choice(listed)
            twin = copy_of(play.match)
            assert twin.apply(seat, action)
            with pytest.raises(Refusal):
                twin.apply(seat, action)


def garbled(action, rng):
    """The action with one field off, as a buggy client might send it."""
    name = rng.choice(action.__struct_fields__)
    match getattr(action, name):
        case bool(flag):
            wrong = not flag
        case int(number):
            wrong = rng.choice([number + 1, number - 1, -1, 10**9])
        case str():
            wrong = rng.choice(["", "nonsense"])
        case values:
            wrong = (*values, "nonsense")
    return msgspec.structs.replace(action, **{name: wrong})


def test_the_rest_is_refused_with_a_reason_and_changes_nothing(play):
    rng, match = Random(2), play.match
    recent = []
    for _ in play.steps():
        recent = recent[-60:] + [action for seat in play.seats for action in match.legal(seat)]
        if not recent or rng.random() < 0.5:
            continue
        before = everything(match, play.seats)
        tried = rng.choices(recent, k=6)
        for action in tried + [garbled(action, rng) for action in tried]:
            seat = rng.choice(play.seats)
            if action not in match.legal(seat):
                with pytest.raises(Refusal) as refused:
                    match.apply(seat, action)
                assert isinstance(refused.value.reason, play.game.reasons)
        assert everything(match, play.seats) == before


def test_a_log_replayed_from_json_gives_the_same_match(play):
    twin, happenings = play.deal()
    decoder = msgspec.json.Decoder(play.game.actions)
    for seat, action in play.steps():
        assert happenings == play.happenings
        read = action if seat is None else decoder.decode(msgspec.json.encode(action))
        assert read == action
        happenings = advance(twin, seat, read)
    assert everything(twin, play.seats) == everything(play.match, play.seats)


def test_a_view_and_its_events_are_the_same_when_read_back_from_json(play):
    # `tablee bot` relies on this, to show a bot what `tablee simulate` would.
    shape = tuple[view_type(play.game, play.options, len(play.seats)), list[play.game.events]]
    for _ in play.steps():
        sent = play.match.view(0), told_to(0, play.happenings)
        assert msgspec.convert(msgspec.json.decode(msgspec.json.encode(sent)), shape) == sent


def test_what_was_handed_out_is_not_altered_by_later_moves(play):
    match, kept = play.match, []
    for seat, _ in play.steps():
        viewer = seat or 0
        events = told_to(viewer, play.happenings)
        assert all(isinstance(event, play.game.events) for event in events)
        handed = (match.view(viewer), match.legal(viewer), match.rounds(), match.face_up(), events)
        kept.append((handed, msgspec.json.encode(handed)))
    assert all(msgspec.json.encode(handed) == encoded for handed, encoded in kept)


def test_redealing_what_a_viewer_cannot_know_changes_nothing_for_them(play):
    rng, rearranged, followed = Random(3), 0, 0
    for seat, action in play.steps():
        # The deal is always tried, which a short game cannot leave to luck.
        if play.log and rng.random() > 0.2:
            continue
        viewer = rng.choice(play.viewers)
        real, twin = copy_of(play.match), copy_of(play.match)
        play.kit.redeal(twin, viewer, rng)
        rearranged += twin.face_up() != real.face_up()
        assert play.kit.cards(twin) == play.kit.cards(real)
        assert known_to(twin, viewer) == known_to(real, viewer)

        if seat is None or action in twin.legal(seat):
            told = [told_to(viewer, advance(match, seat, action)) for match in (real, twin)]
            if not any(play.kit.reveals(event, viewer) for event in told[0]):
                followed += 1
                assert told[0] == told[1]
                assert known_to(twin, viewer) == known_to(real, viewer)
    assert rearranged
    assert followed


@pytest.mark.parametrize("play", [c for c in CASES if c.values[0][0].shareable], indirect=True)
def test_a_game_that_can_share_a_screen_tells_no_seat_more_than_a_spectator(play):
    match = play.match
    for seat, action in play.steps():
        happenings = advance(copy_of(match), seat, action)
        for viewer in play.seats:
            assert match.view(viewer) == match.view(None)
            assert told_to(viewer, happenings) == told_to(None, happenings)


def test_the_first_player_is_named_or_left_to_chance(play):
    assert play.match.first in play.seats
    for first in play.seats:
        match, _ = play.game.deal(play.options, Seating(play.seating.colours, first), play.seed)
        assert match.first == match.waiting().active == first


def test_bots_finish_a_match_with_legal_moves(play, monkeypatch):
    monkeypatch.setitem(EFFORTS, "master", Effort(draw_pile=5, moves=4, deals=(1, 2)))
    # An illegal move, or a mover that does not move, would raise Stalled.
    for level in play.game.levels:
        match, _, _ = play_match(play.game, play.options, [level for _ in play.seats], 0, Random(4))
        assert isinstance(match.waiting(), Outcome)


def test_a_bot_seated_mid_match_can_move_at_once(play):
    rng = Random(5)
    for _ in play.steps():
        mover = play.match.waiting().mover
        if mover is not None and rng.random() < 0.3:
            bot = play.game.bot(rng.choice(play.game.levels), play.options, mover, rng)
            legal = play.match.legal(mover)
            moves = [action for action in legal if not play.match.out_of_turn(action)]
            assert bot.choose(play.match.view(mover), legal) in legal
            assert bot.choose(play.match.view(mover), moves) in moves
