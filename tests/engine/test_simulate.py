from collections import Counter
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from app.commands.simulate import simulate
from engine import games
from engine import simulate as simulator
from engine.game import Bot
from engine.rainbow import GAME
from engine.rainbow.actions import Bluff, Challenge
from engine.rainbow.cards import RainbowOptions
from engine.rainbow.events import Challenged
from engine.simulate import Played, Stalled, standings, wilson
from tests.engine.playthrough import play_matches

SHORT = RainbowOptions(target=1)


def run(*arguments):
    app = typer.Typer(rich_markup_mode=None)
    app.command()(simulate)
    return CliRunner().invoke(app, arguments)


@pytest.mark.parametrize("name", games.names())
def test_the_same_seed_plays_the_same_matches(name):
    game = games.find(name)

    def played(seed):
        return list(play_matches(game, game.options(), ["normal", "random"], 3, seed))

    assert played(1) == played(1) != played(2)


def test_starts_alternate():
    played = play_matches(GAME, SHORT, ["hard", "easy", "easy"], 6, 0)
    assert [match.starter for match in played] == [0, 1, 2, 0, 1, 2]


def test_no_seat_is_favoured_in_a_window():
    after_claimant = Counter()

    class Quarrelsome(Bot):
        def __init__(self, level, options, seat, random):
            self.seat, self.random = seat, random

        def observe(self, view, events):
            for event in events:
                if isinstance(event, Challenged) and self.seat == 0:
                    after_claimant[(event.seat - event.claimant) % 3] += 1

        def choose(self, view, legal):
            eager = [action for action in legal if isinstance(action, Bluff | Challenge)]
            return self.random.choice(eager or legal)

    list(play_matches(replace(GAME, bot=Quarrelsome), SHORT, ["easy"] * 3, 20, 0))
    assert after_claimant.total() > 300
    assert after_claimant[1] / after_claimant.total() == pytest.approx(0.5, abs=0.08)


def test_a_mover_that_does_not_move_is_reported():
    class Asleep(Bot):
        def choose(self, view, legal):
            return None

    with pytest.raises(Stalled, match="had to move"):
        next(play_matches(replace(GAME, bot=lambda *_: Asleep()), SHORT, ["easy"] * 2, 1, 0))


def test_a_match_that_does_not_end_is_reported(monkeypatch):
    monkeypatch.setattr(simulator, "MAX_ACTIONS", 5)
    with pytest.raises(Stalled, match="still going"):
        next(play_matches(GAME, SHORT, ["easy"] * 2, 1, 0))


def test_a_shared_win_is_split():
    played = [Played((0,), 0, 9, 1), Played((0, 1), 1, 9, 1)]
    assert [(each.wins, each.rate) for each in standings(played, 2)] == [(1.5, 0.75), (0.5, 0.25)]


@pytest.mark.parametrize(
    ("wins", "interval"), [(50, (0.4038, 0.5962)), (0, (0, 0.0370)), (100, (0.9630, 1))]
)
def test_wilson_intervals_for_a_hundred_matches(wins, interval):
    assert wilson(wins, 100) == pytest.approx(interval, abs=1e-4)


def test_the_command_prints_rates_and_lengths():
    options = ["-o", "target=1", "-o", "colours=red,orange,yellow,green,blue"]
    result = run("rainbow", "-p", "hard,random", "-n", "10", *options)
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert "hard 10 100.0% 72.2% to 100.0%" in lines
    assert "Rounds a match: mean 1.0, median 1, from 1 to 1" in lines


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("chess", "There is no game 'chess'"),
        ("rainbow -p hard", "takes 2 to 10 players"),
        ("rainbow -p hard,genius", "'genius' is not one of"),
        ("rainbow -n 0", "--matches"),
        ("rainbow -o target", "is not NAME=VALUE"),
        ("rainbow -o speed=3", "with a name from: colours"),
        ("rainbow -o cards=11", "<= 10"),
        ("rainbow -o cards=10 -p " + ",".join(["easy"] * 8), "Deal at most 8 each"),
    ],
)
def test_the_command_says_what_is_wrong(arguments, said):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert said in result.stderr
