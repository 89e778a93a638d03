"""Whole matches on a real server, as an outside program would play them."""

from hashlib import sha256

import pytest

from engine import games
from tests.support.client import play_out
from tests.support.server import INSTANT

SHORT = {"arne": {"rounds": 2}, "rainbow": {"target": 20}}


@pytest.mark.parametrize("game", games.names())
def test_a_match_and_its_round_scores_end_up_in_the_database(server, game):
    clients = server.table(game, 3, timing=INSTANT, options=SHORT[game])
    seal = clients[0].state["seal"]

    play_out(clients)

    end = clients[0].state
    assert sha256(bytes.fromhex(end["result"]["seed"])).hexdigest() == seal
    stored = server.rows(
        "SELECT round, seat, score FROM round_scores WHERE match_id = ?", end["match"]
    )
    shown = [(n, *each) for n, row in enumerate(end["rounds"], 1) for each in enumerate(row)]
    assert sorted(stored) == shown != []
    players = server.rows("SELECT score, won FROM match_players WHERE match_id = ?", end["match"])
    assert players == [
        (s, seat in end["result"]["winners"]) for seat, s in enumerate(end["scores"])
    ]
    assert server.rows("SELECT status, length FROM matches WHERE id = ?", end["match"]) == [
        ("finished", end["version"])
    ]
    assert "Traceback" not in server.output


@pytest.mark.parametrize("game", games.names())
def test_one_person_can_play_against_a_bot_of_each_level(server, game):
    (host,) = server.table(
        game, 1, start=False, timing=INSTANT | {"challenge_ms": 200}, options=SHORT[game]
    )
    for level in ("easy", "normal", "hard"):
        host.do("add_bot", level=level)
    host.do("start")

    play_out([host], until=lambda state: state["version"] >= 40 or state["status"] == "over")

    movers = server.rows(
        "SELECT DISTINCT seat, source FROM actions WHERE match_id = ?", host.state["match"]
    )
    assert {(1, "bot"), (2, "bot"), (3, "bot")} & set(movers)
    assert (0, "bot") not in movers


def test_a_killed_server_resumes_every_match_where_it_was(new_server):
    server = new_server()
    tables = [server.table(game, timing=INSTANT, options=SHORT[game]) for game in games.names()]
    for clients in tables:
        play_out(clients, until=lambda state: state["version"] >= 8)
        clients[0].do("pause")
    before = [[c.wait_state(lambda state: state["paused"]) for c in clients] for clients in tables]

    server.kill()
    server.start()

    for clients, states in zip(tables, before, strict=True):
        back = [server.connect(client.code, client.token) for client in clients]
        for client, earlier in zip(back, states, strict=True):
            now = client.wait_state()
            assert now["version"] >= earlier["version"]
            if now["version"] == earlier["version"]:
                assert now["view"] == earlier["view"]
        back[0].do("resume")
        play_out(back)
