"""With real processes: nodes, Redis and PostgreSQL fail in mid-match."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.cluster.two_nodes import LONG, Cluster, answer, mover, notices, play_a_little
from tests.support.client import play_out
from tests.support.server import eventually

SELF_PLAYING = {"turn_ms": 200, "react_ms": 100, "reveal_ms": 0, "round_ms": 0}


def post_move(client, command_id):
    client.send(type="act", id=command_id, action=client.state["legal"][0])


def play_on_without_a(cluster, on_a, on_b):
    """Node a owned their table, and has ended."""
    back = cluster.connect(cluster.b, on_a.code, on_a.token)
    on_b.do("say", text="I never lost my socket")
    back.wait_state(lambda state: state["paused"] is None)
    play_out([back, on_b])
    cluster.audit([back, on_b, on_a])


def test_an_owner_that_is_stopped_hands_over_without_waiting_for_its_lease(
    tmp_path, postgres, redis
):
    # A client's patience is half of this lease, and longer than a beat of its relay.
    with Cluster(tmp_path, postgres, [redis.url] * 2, lease_seconds=60) as cluster:
        on_a, on_b = clients = cluster.start().table()
        play_a_little(clients)
        owner, epoch = cluster.owner(on_a.code)
        whole_states = on_b.whole_states

        assert cluster.a.stop(signal.SIGTERM) == 0

        assert on_a.wait_closed() == 1012
        assert cluster.rows("SELECT id FROM nodes WHERE id = %s", owner) == []
        play_on_without_a(cluster, on_a, on_b)
        assert cluster.owner(on_a.code)[1] > epoch
        assert on_b.whole_states > whole_states, "a new owner cannot patch what the old one sent"


def test_an_owner_that_is_killed_is_taken_over_once_its_lease_has_run_out(cluster):
    on_a, on_b = clients = cluster.table()
    play_a_little(clients)
    owner, epoch = cluster.owner(on_a.code)
    now = "extract(epoch FROM clock_timestamp()) * 1000"
    ((expiry, left_ms),) = cluster.rows(
        f"SELECT expires_at, round(expires_at - {now}) FROM nodes WHERE id = %s", owner
    )
    assert left_ms <= 4000, "the default lease"

    cluster.a.stop(signal.SIGKILL)

    assert on_a.wait_closed() == 1006
    # Nobody asks for it: the socket that stayed on node b is enough.
    eventually(lambda: cluster.owner(on_a.code)[0] not in (owner, None))
    assert cluster.owner(on_a.code)[1] > epoch
    assert cluster.rows(f"SELECT round({now}) >= %s", expiry) == [(True,)]
    assert cluster.rows("SELECT id FROM nodes WHERE id = %s", owner) == []
    play_on_without_a(cluster, on_a, on_b)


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


def test_an_owner_that_is_cut_off_from_redis_lets_its_table_go(cluster, lagged_link):
    clients = cluster.table(owner=cluster.b, seats=[cluster.a])
    play_a_little(clients)
    owner, _ = cluster.owner(clients[0].code)

    lagged_link.severed = True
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
