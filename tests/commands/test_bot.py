"""`tablee bot`, at the tables of a real server."""

import subprocess
import sys
from concurrent.futures import Future
from random import Random
from threading import Thread

import pytest
import typer

from app.commands.bot import bot as command
from app.commands.remote import client
from app.commands.remote.join import read_link
from tests.support.client import play_out
from tests.support.listings import write_listings
from tests.support.past import bearer
from tests.support.server import INSTANT, TABLEE

BOTS = """
from engine.game import Bot

class Cheat(Bot):
    def choose(self, view, legal):
        return "win"

class Asleep(Bot):
    def choose(self, view, legal):
        return None

class Clumsy(Bot):
    def choose(self, view, legal):
        return 1 / 0
"""


@pytest.fixture
def seat_bot(tmp_path, monkeypatch):
    """Runs the command on a thread, and returns the future of its exit status."""
    (tmp_path / "broken.py").write_text(BOTS)
    write_listings("bots.md", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("no_proxy", "*")

    def seat(bot, server, code, once=True, **flags):
        status = Future()

        def run():
            try:
                command(bot, f"{server.url}/t/{code}", once, **flags)
                status.set_result(0)
            except typer.Exit as end:
                status.set_result(end.exit_code)
            except Exception as error:
                status.set_exception(error)

        Thread(target=run, daemon=True).start()
        return status

    yield seat
    for module in ("broken", "elephant"):
        sys.modules.pop(module, None)


def all_here(count):
    return lambda state: [seat["connected"] for seat in state["seats"]] == [True] * count


def start(host, players=2):
    host.wait_state(all_here(players))
    host.do("start")
    host.wait_state(lambda state: state["status"] == "playing")


@pytest.mark.parametrize(
    ("game", "bot", "options"),
    [("arne", "master", {}), ("rainbow", "elephant:Elephant", {"target": 1, "cards": 3})],
)
def test_it_plays_one_match_as_a_program_and_gets_no_standing(
    server, seat_bot, capsys, game, bot, options
):
    timing = INSTANT | {"challenge_ms": 200}
    (host,) = server.table(game, 1, start=False, timing=timing, options=options)
    status = seat_bot(bot, server, host.code)
    start(host)
    assert [seat["program"] for seat in host.state["seats"]] == [False, True]
    play_out([host])

    assert status.result(30) == 0
    assert capsys.readouterr().out.endswith(f". Scores: {host.state['scores']}\n")
    moves = f"actions WHERE match_id = '{host.state['match']}' AND seat = 1"
    assert server.rows(f"SELECT DISTINCT source FROM {moves}") == [("player",)]
    answer = server.http.get(f"/api/tables/{host.code}/standings", headers=bearer(host.token))
    assert [(line["name"], line["points"]) for line in answer.json()["standings"]] == [
        ("Player 0", 0)
    ]


def test_two_of_them_keep_to_the_default_rate_limits(new_server, seat_bot, monkeypatch):
    refusals, read = [], client._next

    async def spy(inbox):
        frame = await read(inbox)
        refusals.append(frame.get("code"))
        return frame

    monkeypatch.setattr(client, "_next", spy)
    server = new_server(rate_limits="on")
    (host,) = server.table(players=1, start=False, timing=INSTANT, options={"rounds": 2})
    host.do("stand")
    statuses = [seat_bot("hard", server, host.code) for _ in range(2)]
    start(host)
    assert sorted(seat["name"] for seat in host.state["seats"]) == ["Hard", "Hard 2"]
    assert [status.result(60) for status in statuses] == [0, 0]
    assert "too_fast" not in refusals


def test_it_comes_back_after_a_crash_and_plays_on_until_it_is_removed(new_server, seat_bot, capsys):
    server = new_server()
    (host,) = server.table(players=1, start=False, timing=INSTANT)
    status = seat_bot("expert", server, host.code, once=False)
    start(host)
    host.play(Random(0), until=lambda state: state["version"] > 10)
    server.kill()
    server.start()
    host = server.connect(host.code, host.token)
    host.wait_state(all_here(2))
    for _ in range(2):
        play_out([host])
        start(host)
    # Once it has moved in the third match, it has also printed the second one's scores.
    host.play(Random(0), until=lambda state: state["version"] > 10)
    assert server.rows("SELECT DISTINCT source FROM actions WHERE seat = 1") == [("player",)]
    host.do("remove", member=host.state["seats"][1]["member"])

    assert status.result(30) == 1
    printed = capsys.readouterr()
    assert printed.out.count("Scores") == 2
    assert "removed" in printed.err


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("Cheat", "Cheat chose 'win', which is not legal."),
        ("Asleep", "Asleep had to move, and did not."),
        ("Clumsy", "The bot raised ZeroDivisionError('division by zero') in choose, at line 14"),
    ],
)
def test_a_broken_bot_ends_with_the_reason_and_the_match_goes_on(
    server, seat_bot, capsys, bot, said
):
    (host,) = server.table(players=1, start=False, timing=INSTANT)
    status = seat_bot(f"broken:{bot}", server, host.code)
    start(host)
    play_out([host])
    assert status.result(30) == 1
    assert f"tablee: {said}" in capsys.readouterr().err
    assert host.state["seats"][1]["away"] == "left"


def test_it_queues_during_a_match_and_plays_the_next(server, seat_bot):
    (host,) = server.table(players=1, timing=INSTANT, bots=["easy"], password="sesame")
    status = seat_bot("random", server, host.code, password="sesame", name="Dice")
    host.wait_state(lambda state: any(each["connected"] for each in state["table"]["spectators"]))
    assert host.state["table"]["spectators"][0]["program"]
    play_out([host])
    host.do("start")
    host.wait_state(lambda state: "Dice" in [seat["name"] for seat in state["seats"]])
    play_out([host])
    assert status.result(30) == 0


def test_it_says_why_it_cannot_join(server, seat_bot, capsys):
    code = server.create(password="sesame")["code"]
    for table, said in (code, "--password"), ("0" * 10, "Cannot join"), ("x/t/y", "tablee: "):
        assert seat_bot("hard", server, table).result(30) == 1
        assert said in capsys.readouterr().err


def test_a_link_may_have_a_path_before_the_table_and_a_tail_after_it():
    assert read_link("HTTPS://club.example/cards/t/AB-12/?from=chat") == (
        "https://club.example/cards/api/tables/AB-12/join",
        "wss://club.example/cards/ws/AB-12",
    )
    assert not any(map(read_link, ["AB12", "file:///t/AB12", "https://club.example/"]))


def test_it_leaves_the_table_when_it_is_terminated(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (host,) = server.table(players=1, start=False)
    with subprocess.Popen([TABLEE, "bot", "easy", f"{server.url}/t/{host.code}"]) as process:
        try:
            host.wait_state(all_here(2))
        finally:
            process.terminate()
        assert process.wait(30) == 0
    host.wait_state(all_here(1))
