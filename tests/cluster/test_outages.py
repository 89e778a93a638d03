"""With real processes and the default lease: nodes, Redis and PostgreSQL fail in mid-match."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.rig import LONG, answer, mover, notices, play_a_little
from tests.support.client import play_out
from tests.support.server import eventually

SELF_PLAYING = {"turn_ms": 200, "react_ms": 100, "reveal_ms": 0, "round_ms": 0}


def post_move(client, command_id):
    client.send(type="act", id=command_id, action=client.state["legal"][0])


@pytest.mark.parametrize(("stop", "seconds"), [(signal.SIGTERM, 2), (signal.SIGKILL, 10)])
def test_play_resumes_on_the_other_node_when_the_owner_ends(cluster, stop, seconds):
    def outage():
        a, b = cluster.start().nodes
        on_a, on_b = clients = cluster.table()
        play_a_little(clients)
        owner, epoch = cluster.owner(on_a.code)

        began = time.monotonic()
        a.process.send_signal(stop)
        assert on_a.wait_closed() == (1012 if stop == signal.SIGTERM else 1006)
        back = cluster.connect(b, on_a.code, on_a.token)
        back.wait_state(lambda state: state["paused"] is None)
        on_b.do("say", text="I never lost my socket")
        player = mover([back, on_b])
        player.do("act", action=player.state["legal"][0])
        took = time.monotonic() - began

        assert a.process.wait(30) == (0 if stop == signal.SIGTERM else -stop)
        assert cluster.rows("SELECT id FROM nodes WHERE id = %s", owner) == []
        assert cluster.owner(on_a.code)[1] > epoch
        play_out([back, on_b])
        cluster.audit([back, on_b, on_a])
        return took

    # A busy machine can delay one try. A design that is too slow fails them all.
    times = []
    while min(times, default=seconds) >= seconds:
        assert len(times) < 3, times
        times.append(outage())
    print(f"Play resumed {times[-1]:.2f} s after {stop.name}")


def freeze_in_mid_commit(cluster, player):
    """Node a is stopped past its fence, with the player's move written and not committed."""
    owner, _ = cluster.owner(player.code)
    in_flight = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND wait_event = %s"
    with cluster.postgres.connect(cluster.url.database) as holder, holder.transaction():
        holder.execute("LOCK TABLE actions")
        post_move(player, "frozen")
        while True:
            eventually(lambda: cluster.rows(in_flight, owner, "relation"))
            cluster.a.process.send_signal(signal.SIGSTOP)
            if cluster.rows(in_flight, owner, "relation"):
                return
            # Its wait for the lock timed out just then. It will try again.
            cluster.a.process.send_signal(signal.SIGCONT)


def test_an_owner_frozen_in_a_transaction_blocks_no_takeover_and_forks_nothing(cluster):
    a, b = cluster.nodes
    on_a, on_b = cluster.table("rainbow", options=LONG["rainbow"])
    code, match = on_a.code, on_a.state["match"]
    freeze_in_mid_commit(cluster, on_a)

    back = cluster.connect(b, code, on_a.token)
    back.wait_state(lambda state: state["paused"] is None)
    back.do("act", id="instead", action=back.state["legal"][-1])
    play_a_little([back, on_b])
    reached, log = back.state["version"], cluster.logged(match)
    newcomer = b.join(code, "Wanda", watch=True)
    with ThreadPoolExecutor() as threads:
        knocking = threads.submit(cluster.connect, a, code, newcomer)
        shown_before = len(on_a.frames)
        a.process.send_signal(signal.SIGCONT)

    assert answer(on_a, "frozen")["type"] == "refused"
    woken = [*on_a.frames[shown_before:], knocking.result().wait_state()]
    assert min(frame["version"] for frame in woken if frame["type"] == "state") >= reached
    assert cluster.logged(match)[: len(log)] == log
    assert (log[0], "frozen" in cluster.logged(match)) == ("instead", False)
    play_a_little([on_a, on_b])
    cluster.audit([on_a, on_b, back, knocking.result()])


def test_restarting_redis_pauses_the_tables_that_need_it_and_loses_nothing(cluster, redis):
    clients = cluster.table()
    play_a_little(clients)
    timed = {"timing": SELF_PLAYING, "options": LONG["arne"]}
    shared, (local, _) = cluster.table(**timed), cluster.table(seats=[cluster.a], **timed)

    def let_turns_run_out():
        goal = local.state["version"] + 4
        local.wait_state(lambda state: state["version"] >= goal)
        return len(cluster.logged(shared[0].state["match"]))

    redis.stop(signal.SIGKILL)
    for client in (*clients, *shared):
        assert client.wait(lambda client=client: notices(client)) == ["storage_paused"]
    player = mover(clients)
    post_move(player, "meanwhile")
    stopped_at = let_turns_run_out()
    assert let_turns_run_out() == stopped_at
    assert "meanwhile" not in player.answers
    redis.start()

    assert answer(player, "meanwhile")["type"] == "ack"
    shared[1].wait_state(lambda state: state["version"] > stopped_at)
    play_a_little(clients)
    cluster.audit([*clients, *shared, local])


def test_an_owner_that_is_cut_off_from_redis_lets_its_table_go(cluster, cable):
    clients = cluster.table(owner=cluster.b, seats=[cluster.a])
    play_a_little(clients)
    owner, _ = cluster.owner(clients[0].code)

    cable.severed = True
    play_a_little(clients)

    assert cluster.owner(clients[0].code)[0] != owner
    cluster.audit(clients)
    assert cluster.b.http.get("/healthz").status_code == 503


@pytest.mark.parametrize("outlasts_lease", [False, True])
def test_restarting_postgresql_pauses_play_and_loses_nothing(cluster, outlasts_lease):
    clients = cluster.table()
    play_a_little(clients)
    player, lapses = mover(clients), cluster.a.output.count("lease has lapsed")

    cluster.postgres.stop()
    post_move(player, "meanwhile")
    for client in clients:
        assert client.wait(lambda client=client: notices(client))[0] == "storage_paused"
    if outlasts_lease:
        eventually(lambda: cluster.a.output.count("lease has lapsed") > lapses)
    assert "meanwhile" not in player.answers
    cluster.postgres.start()

    assert answer(player, "meanwhile")["type"] == "ack"
    play_a_little(clients)
    assert cluster.logged(player.state["match"]).count("meanwhile") == 1
    cluster.audit(clients)
