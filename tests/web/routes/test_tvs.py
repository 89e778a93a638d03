"""Pairing a TV, what it is sent, and what turns it off."""

import pytest

from tests.support.client import play_out
from tests.support.past import bearer
from tests.support.server import INSTANT


def new_tv(server):
    return server.http.post("/api/tvs").json()


def pair(server, member, typed):
    route = f"/api/tables/{member.code}/tvs"
    return server.http.post(route, json={"code": typed}, headers=bearer(member.token))


def paired_tv(server, member):
    tv = new_tv(server)
    assert pair(server, member, tv["code"]).status_code == 201
    client = server.connect(member.code, tv["token"])
    client.wait_state()
    return client


def parting(client):
    client.wait_closed()
    return client.frames[-1]["code"]


def test_a_tv_learns_its_table_once_a_member_has_typed_its_code(server):
    host, _ = server.table(start=False)
    tv = new_tv(server)
    route, code = f"/api/tvs/{tv['code']}", tv["code"]
    assert server.http.get(route, headers=bearer(tv["token"])).json() == {"table": None}
    assert parting(server.connect(host.code, tv["token"])) == "bad_token"

    for typed in (f" {code[:3]}-{code[3:]}.".lower().replace("0", "o"), code):
        assert pair(server, host, typed).status_code == 201

    assert server.http.get(route, headers=bearer(tv["token"])).json() == {"table": host.code}
    assert server.http.get(route, headers=bearer(host.token)).status_code == 404
    elsewhere, _ = server.table(start=False)
    for typed in (code, "", "\x00", "ÉÉÉ"):
        assert pair(server, elsewhere, typed).json()["code"] == "unknown_tv"


def test_a_tv_sees_what_a_spectator_does_but_no_chat_and_is_nobody(server):
    host, guest = server.table(timing=INSTANT, options={"first_game": True})
    host.do("say", text="Said before")
    tv = paired_tv(server, guest)
    host.do("say", text="Said after")
    assert tv.command("say", text="Hello")["code"] == "not_seated"
    table = host.wait_state(lambda state: state["table"]["tvs"])["table"]
    assert (table["spectators"], table["tvs"]) == ([], [guest.state["me"]])
    spectator = server.connect(host.code, server.join(host.code, "Sam", watch=True))
    spectator.wait_state()

    play_out([host, guest])

    def told(client):
        client.wait_state(lambda state: state["status"] == "over")
        moves = [frame for frame in client.frames if frame.get("events")][-20:]
        return [(each["view"], each["events"], each["legal"]) for each in moves]

    def read(route, client):
        return server.http.get(f"/api/tables/{host.code}/{route}", headers=bearer(client.token))

    assert told(tv) == told(spectator)
    assert "chat" not in {frame["type"] for frame in tv.frames}
    assert read("moves", tv).json()["moves"] == read("moves", spectator).json()["moves"]
    assert len(read("standings", tv).json()["standings"]) == 2
    assert read("matches", tv).status_code == 403
    assert pair(server, tv, new_tv(server)["code"]).status_code == 403
    key = server.http.post(f"/api/tables/{host.code}/key", headers=bearer(tv.token))
    assert key.status_code == 401


@pytest.mark.parametrize("guard", ["locked", "knock"])
def test_only_the_host_brings_a_tv_past_the_lock_or_the_door(server, guard):
    host, guest = server.table(start=False)
    host.do("configure", **{guard: True})
    code = new_tv(server)["code"]

    assert pair(server, guest, code).json()["code"] == "not_host"
    assert pair(server, host, code).status_code == 201


def test_someone_at_the_door_cannot_pair_a_tv(server):
    host, _ = server.table(start=False)
    host.do("configure", knock=True)
    ned = server.connect(host.code, server.join(host.code, "Ned"))

    assert pair(server, ned, new_tv(server)["code"]).json()["code"] == "not_a_member"


@pytest.mark.parametrize("start", [False, True])
def test_a_tv_goes_off_when_whoever_paired_it_is_removed(server, start):
    host, ned = server.table(start=start)
    tv = paired_tv(server, ned)

    host.do("remove", member=ned.state["me"])

    assert parting(tv) == parting(server.connect(host.code, tv.token)) == "bad_token"
    standings = server.http.get(f"/api/tables/{host.code}/standings", headers=bearer(tv.token))
    assert standings.status_code == 403


def test_a_member_turns_off_their_own_tvs_and_the_host_everyones(server):
    host, ben, cleo = server.table(players=3, start=False)
    bens, cleos = paired_tv(server, ben), paired_tv(server, cleo)

    ben.do("tv_off")
    assert parting(bens) == "bad_token"
    cleos.wait_state(lambda state: state["table"]["tvs"] == [cleo.state["me"]])
    host.do("tv_off")
    assert parting(cleos) == "bad_token"


def test_a_member_has_three_tvs_at_most_and_a_tv_one_socket(server):
    host, _ = server.table(start=False)
    oldest, second, *_ = [paired_tv(server, host) for _ in range(4)]
    server.connect(host.code, second.token).wait_state()

    assert (parting(oldest), parting(second)) == ("bad_token", "replaced")


def test_a_tv_outlasts_a_restart_and_a_code_can_only_be_guessed_ten_times(new_server):
    server = new_server(rate_limits="on")
    host, _ = server.table(start=False)
    tv = paired_tv(server, host)
    server.kill()
    server.start()

    assert server.connect(host.code, tv.token).wait_state()["me"] is None
    assert [pair(server, host, "AAAAAA").status_code for _ in range(11)] == [404] * 10 + [429]
