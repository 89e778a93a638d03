"""Stopping and starting a real server in the middle of things."""

from random import Random

import psutil

from tests.support.client import play_out
from tests.support.server import INSTANT

WINDOW_MS = 600_000


def in_a_challenge_window(server):
    """Three players, of whom one has just bluffed."""
    clients = server.table("rainbow", 3, timing=INSTANT | {"challenge_ms": WINDOW_MS})
    rng = Random(0)
    while True:
        version = max(client.state["version"] for client in clients)
        states = [c.wait_state(lambda state, v=version: state["version"] >= v) for c in clients]
        for client, state in zip(clients, states, strict=True):
            bluffs = [action for action in state["legal"] if action["kind"] == "bluff"]
            if state["legal"]:
                answer = client.command("act", action=rng.choice(bluffs or state["legal"]))
                if bluffs and answer["type"] == "ack":
                    for each in clients:
                        each.wait_state(lambda s, a=answer: s["version"] == a["version"])
                    return clients


def test_a_kill_in_a_challenge_window_keeps_the_claim_and_the_deal_and_opens_a_fresh_one(
    new_server,
):
    server = new_server()
    clients = in_a_challenge_window(server)
    before = [client.state for client in clients]

    server.kill()
    server.start()

    first = server.connect(clients[0].code, clients[0].token)
    waiting = first.wait(lambda: first.frames)[0]
    assert (waiting["paused"], waiting["timer"]["left_ms"]) == ("gathering", None)
    back = [first, *(server.connect(client.code, client.token) for client in clients[1:])]
    for client, earlier in zip(back, before, strict=True):
        now = client.wait_state(lambda state: all(seat["connected"] for seat in state["seats"]))
        for key in ("version", "view", "legal", "seal"):
            assert now[key] == earlier[key]
    resumed = next(frame for frame in first.frames if frame.get("paused", "") is None)
    assert resumed["timer"]["left_ms"] >= WINDOW_MS
    play_out(back, until=lambda state: state["version"] > before[0]["version"] + 5)


def test_sigterm_tells_everyone_and_costs_nobody_their_turn(new_server):
    server = new_server()
    clients = server.table(timing={"turn_ms": WINDOW_MS})
    clients[0].do("say", text="Back in a moment")
    server.connect(clients[0].code, None)

    assert server.stop() == 0

    for client in clients:
        assert (client.wait_closed(), client.answers[None]["code"]) == (1012, "restarting")
    assert "Traceback" not in server.output
    # All is in the one file, which can then be copied alone.
    assert not (server.data_dir / "tablee.db-wal").exists()
    server.start()
    back = [server.connect(client.code, client.token) for client in clients]
    back[0].wait_state(lambda state: not state["paused"])
    state = next(frame for frame in back[0].frames if frame.get("paused", "") is None)
    assert (state["version"], state["timer"]["left_ms"] >= WINDOW_MS) == (0, True)
    assert back[1].wait(lambda: [frame for frame in back[1].frames if frame.get("backlog")])


def test_sigterm_ends_a_server_whose_database_has_frozen(new_server, postgres):
    url = postgres.new_database()
    server = new_server(database_url=url)
    ana, ben = server.table()
    query = (
        "SELECT pid FROM pg_stat_activity WHERE datname = %s AND backend_type = 'client backend'"
    )
    backends = [psutil.Process(pid) for (pid,) in postgres.rows("postgres", query, url.database)]
    try:
        for backend in backends:
            backend.suspend()
        ana.send(type="say", id="never stored", text="Hello?")
        ben.wait(lambda: ben.frames[-1].get("code") == "storage_paused")

        assert server.stop() == 0
    finally:
        for backend in backends:
            backend.resume()
    assert (ana.wait_closed(), ana.answers[None]["code"]) == (1012, "restarting")
    assert "never stored" not in ana.answers
