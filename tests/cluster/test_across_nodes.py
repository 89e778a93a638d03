"""With real processes: it makes no difference which node a person happens to reach."""

import json
import time

import pytest

from engine import games
from tests.cluster.two_nodes import (
    LONG,
    PATIENT,
    answer,
    come_to_rest,
    mover,
    notices,
    play_a_little,
)
from tests.support.client import play_out
from tests.support.past import bearer
from tests.support.web_server import AS_ADMIN


def lines(client):
    return [line for frame in client.frames if frame["type"] == "chat" for line in frame["lines"]]


@pytest.mark.parametrize("game", games.names())
def test_a_match_whose_players_sit_on_different_nodes_ends_correctly(cluster, game):
    clients = cluster.table(game, 3)

    play_out(clients)

    assert {client.state["result"]["ending"] for client in clients} == {"finished"}
    cluster.audit(clients)


def of_kind(kind, client):
    return next((action for action in client.state["legal"] if action["kind"] == kind), None)


def test_a_race_goes_to_the_quicker_hand_though_the_relay_is_slow(cluster, lagged_link):
    """Both tap at the same instant, but node b showed the bluff 150 ms later."""
    clients = cluster.table("rainbow", 3, seats=[cluster.a], options=LONG["rainbow"])
    lagged_link.delay_seconds = 0.15

    def far_player_wins():
        while not of_kind("bluff", bluffer := mover(clients)):
            bluffer.do("act", action=of_kind("decline", bluffer) or bluffer.state["legal"][0])
            come_to_rest(clients)
        near, other = (client for client in clients if client is not bluffer)
        far = cluster.connect(cluster.b, other.code, other.token)
        # A round trip, behind which the first ping has been answered.
        far.wait_state()
        far.do("react", reaction="hmm")
        seen, shown = bluffer.do("act", action=of_kind("bluff", bluffer))["version"], {}
        for client in (near, far):
            client.wait_state(lambda state: state["version"] == seen)
            shown[client] = time.monotonic()
        race, challenge = f"race {seen}", of_kind("challenge", far)
        for client in (near, far):
            think_ms = (time.monotonic() - shown[client]) * 1000
            client.send(type="act", id=race, action=challenge, seen=seen, think_ms=think_ms)
        lost, won = (answer(client, race) for client in (near, far))
        far.close()
        clients[0].wait_state(lambda state: state["version"] > seen)
        come_to_rest(clients)
        query = "SELECT winner_arrival > loser_arrival FROM races WHERE command_id = %s"
        came_later = cluster.rows(query, race) == [(True,)]
        return won["type"] == "ack" and lost.get("by") == far.state["you"] and came_later

    # A busy machine can stall one race. If the relay were not counted, every one would be lost.
    assert any(far_player_wins() for _ in range(5))


def test_the_lobby_chat_bots_and_spectators_work_from_a_node_that_is_not_the_owner(cluster):
    a, b = cluster.nodes
    host, guest = cluster.table(start=False, seats=[b, a], password="sesame")
    code = host.code
    watcher = cluster.connect(b, code, b.join(code, "Wanda", watch=True, password="sesame"))

    host.do("add_bot", level="easy")
    host.do("start")
    guest.wait_state(lambda state: state["match"])
    guest.do("say", text="Zoé 李雷 <b>x</b>")
    assert guest.command("pause")["code"] == "not_host"
    bot_moves = "SELECT 1 FROM actions WHERE match_id = %s AND source = 'bot'"
    while not cluster.rows(bot_moves, guest.state["match"]):
        play_a_little([host, guest], moves=2)

    watcher.wait_state(lambda state: state["version"] >= host.state["version"])
    assert [line["text"] for line in lines(watcher) if "text" in line] == ["Zoé 李雷 <b>x</b>"]
    assert watcher.state["view"]["private"] is None
    cluster.audit([host, guest, watcher])


def test_refusals_are_the_same_from_either_node(cluster):
    host, _ = cluster.table(start=False, password="sesame")
    wishes = [
        (host.code, {"name": "Eve", "password": "guess"}, "wrong_password"),
        (host.code.lower(), {"name": "player 0", "password": "sesame"}, "name_taken"),
        (host.code, {"name": "x" * 25, "password": "sesame"}, "text_too_long"),
        (host.code, {"name": "\ud800", "password": "sesame"}, "bad_character"),
        (host.code, {"name": "a\0", "password": "sesame"}, "bad_character"),
        ("0123456789", {"name": "Eve"}, "unknown_table"),
    ]
    for code, body, reason in wishes:
        sent = {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}
        near, far = (node.http.post(f"/api/tables/{code}/join", **sent) for node in cluster.nodes)
        assert (far.status_code, far.json()) == (near.status_code, near.json())
        assert far.json()["code"] == reason

    stranger = cluster.connect(cluster.b, host.code, "not a token")
    assert (stranger.wait_closed(), stranger.answers[None]["code"]) == (4000, "bad_token")


def test_leaving_and_being_removed_are_seen_across_nodes(cluster):
    a, b = cluster.nodes
    host, leaver, removed = cluster.table(players=3, start=False, seats=[a, b, b])

    leaver.close()
    host.do("remove", member=removed.state["me"])

    assert (removed.wait_closed(), removed.answers[None]["code"]) == (4000, "removed")
    host.wait_state(lambda state: [seat["connected"] for seat in state["seats"]] == [True, False])


def test_the_door_a_key_and_the_standings_work_from_the_node_that_does_not_own_the_table(cluster):
    host, _ = clients = cluster.table()
    far, code = cluster.b, host.code
    play_out(clients)
    host.do("configure", knock=True)
    guest = cluster.connect(far, code, far.join(code, "Zoé", queue=True))
    assert guest.wait_state()["seats"] == []
    host.do("approve", member=guest.state["me"])
    guest.wait_state(lambda state: len(state["seats"]) == 2)

    key = far.http.post(f"/api/tables/{code}/key", headers=bearer(host.token)).json()["url"]
    arrival = far.http.post(f"/api/tables/{code}/arrive", json={"secret": key.split("#key=")[1]})
    token = arrival.json()["token"]

    cluster.connect(far, code, token).do("start")
    host.wait_state(lambda state: len(state["seats"]) == 3)
    standings = far.http.get(f"/api/tables/{code}/standings", headers=bearer(token)).json()
    assert [each["matches"] for each in standings["standings"]] == [1, 1]


def test_an_admin_on_any_node_sees_warns_and_closes_the_tables_of_all(cluster):
    tables = [cluster.table(owner=node, options=LONG["arne"]) for node in cluster.nodes]
    codes = [clients[0].code for clients in tables]
    assert len({cluster.owner(code)[0] for code in codes}) == 2
    admin = cluster.b.http

    live = admin.get("/api/admin/tables?limit=1000", headers=AS_ADMIN).json()["tables"]
    assert [table["sockets"] for table in live if table["code"] in codes] == [2, 2]

    admin.post("/api/admin/notice", json={"text": "Back soon"}, headers=AS_ADMIN)
    for client in (*tables[0], *tables[1]):
        assert client.wait(lambda client=client: notices(client)) == ["admin"]

    watcher = cluster.connect(cluster.b, f"admin/{codes[0]}", AS_ADMIN["Authorization"].split()[1])
    assert watcher.wait_state()["match"] == tables[0][0].state["match"]

    admin.post(f"/api/admin/tables/{codes[0]}/close", headers=AS_ADMIN).raise_for_status()
    assert [client.wait_closed() for client in (*tables[0], watcher)] == [4000] * 3


@pytest.mark.parametrize("asked", ["a", "b"])
def test_a_table_is_deleted_through_either_node_and_its_owner_plays_on(cluster, asked):
    doomed, spared = (cluster.table(options=LONG["arne"]) for _ in range(2))
    play_a_little(doomed)
    code, match = doomed[0].code, doomed[0].state["match"]

    deletion = getattr(cluster, asked).http.delete(f"/api/admin/tables/{code}", headers=AS_ADMIN)

    assert deletion.status_code == 204
    assert [client.wait_closed() for client in doomed] == [4000] * 2
    for node in cluster.nodes:
        assert node.http.get(f"/api/tables/{code}").status_code == 404
        late = node.http.post(f"/api/tables/{code}/join", json={"name": "Late"})
        assert late.json()["code"] in ("unknown_table", "table_closed")
    for kept in ("members", "matches", "leases"):
        assert cluster.rows(f"SELECT * FROM {kept} WHERE table_code = %s", code) == []
    assert cluster.logged(match) == []
    play_a_little(spared)
    cluster.audit(spared)


def test_a_command_sent_again_through_another_node_has_one_effect(cluster):
    clients = cluster.table(timing=PATIENT | {"react_ms": 3_600_000})
    player = mover(clients)
    action = player.state["legal"][0]
    first = player.do("act", id="once", action=action)

    again = cluster.connect(cluster.b, player.code, player.token)
    again.wait_state()

    assert again.do("act", id="once", action=action) == first
    assert cluster.logged(player.state["match"]) == ["once"]


def test_a_tv_is_paired_and_turned_off_through_another_node(cluster):
    host, _ = cluster.table(owner=cluster.a)
    tv = cluster.a.http.post("/api/tvs").json()
    route = f"/api/tables/{host.code}/tvs"
    cluster.b.http.post(route, json={"code": tv["code"]}, headers=bearer(host.token))

    pairing = cluster.a.http.get(f"/api/tvs/{tv['code']}", headers=bearer(tv["token"]))
    screen = cluster.connect(cluster.b, pairing.json()["table"], tv["token"])
    assert screen.wait_state()["match"] == host.state["match"]
    host.do("tv_off")
    assert screen.wait_closed() == 4000
