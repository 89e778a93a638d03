"""`tablee simulate` with a player's own bot."""

import os
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from app.cli import cli
from tests.support.listings import ROOT, write_listings
from tests.support.server import TABLEE

BOTS = """
import os
from engine.game import Bot
from engine.simulate import RandomBot

class First(Bot):
    def choose(self, view, legal):
        return legal[0]

class Cheat(Bot):
    def choose(self, view, legal):
        return "win"

class Asleep(Bot):
    def choose(self, view, legal):
        return None

Dice = lambda level, options, seat, random: RandomBot(random)

def Tired():
    return First() if os.environ["FIRST_PROCESS"] == str(os.getpid()) else Asleep()

def Quitter():
    return First() if os.environ["FIRST_PROCESS"] == str(os.getpid()) else os._exit(1)

class Unfinished(Bot):
    pass

def fussy(one):
    pass

def nothing():
    pass
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    command = "simulate", "arne", "-n", "2", "-p"
    yield lambda bot, *flags: CliRunner().invoke(cli, [*command, f"{bot},hard", *flags])
    for module in ("mine", "mine.bots"):
        sys.modules.pop(module, None)


def test_the_documented_bot_plays_by_the_documented_command(tmp_path):
    write_listings("bots.md", tmp_path)
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    arguments = re.search(r"^tablee (simulate .*)", page, re.M)[1].split()
    done = subprocess.run(
        [TABLEE, *arguments, "-n", "20"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    wins = dict(re.findall(r"^(\S+) +(\d+) .*%", done.stdout, re.M))
    assert list(wins) == ["elephant:Elephant", "easy"]
    assert sum(map(int, wins.values())) == 20


@pytest.mark.parametrize("bot", ["mine.bots:First", "engine.arne.bots:new_bot"])
def test_a_bot_is_made_with_no_arguments_or_with_those_of_our_own(simulate, bot):
    result = simulate(bot)
    assert result.exit_code == 0, result.output
    assert bot in result.stdout


def test_several_processes_give_the_results_of_one(simulate, monkeypatch):
    monkeypatch.setattr("app.commands.simulate.ALONE_SECONDS", 0)
    one, two = (simulate("mine.bots:Dice", "-n", "9", "-j", jobs) for jobs in "12")
    assert (one.exit_code, two.exit_code) == (0, 0)
    assert one.stdout == two.stdout


@pytest.mark.parametrize(("bot", "said"), [("Tired", "had to move"), ("Quitter", "--jobs 1")])
def test_a_failure_in_another_process_is_reported(simulate, monkeypatch, bot, said):
    monkeypatch.setattr("app.commands.simulate.ALONE_SECONDS", 0)
    monkeypatch.setenv("FIRST_PROCESS", str(os.getpid()))
    result = simulate(f"mine.bots:{bot}", "-j", "2")
    assert result.exit_code == 1
    assert said in result.stderr


@pytest.mark.parametrize(
    ("bot", "status", "said"),
    [
        ("yours:Bot", 2, "No module named 'yours'"),
        ("mine.bots:Second", 2, "has no attribute 'Second'"),
        ("mine/bots.py:First", 2, "cannot be loaded"),
        ("mine.bots", 2, "package.module:name"),
        ("genius", 2, "is not one of: easy, normal, hard, expert, master, random"),
        ("mine.bots:Unfinished", 2, "needs a method choose"),
        ("mine.bots:fussy", 2, "must be callable with"),
        ("mine.bots:nothing", 2, "must make an engine.game.Bot"),
        ("mine.bots:Cheat", 1, "Cheat chose 'win', which is not legal"),
        ("mine.bots:Asleep", 1, "Asleep had to move"),
    ],
)
def test_a_bot_that_cannot_play_is_told_why(simulate, bot, status, said):
    result = simulate(bot)
    assert result.exit_code == status
    assert said in " ".join(result.stderr.replace("│", "").split())
