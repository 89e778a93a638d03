"""Finding a table from whatever was copied, and the address that invites carry."""

import re
from urllib.parse import quote

import pytest

from app.commands.lan import likeliest_first
from app.tables import credentials
from app.web.site import reach_of


def test_a_code_has_fifty_random_bits():
    codes = [credentials.new_code() for _ in range(500)]

    assert {len(code) for code in codes} == {10}
    assert len(set("".join(codes))) == 32


@pytest.mark.parametrize(
    "typed", ["ab01c-d2e3f", " AB01C D2E3F ", "ABO1CD2E3F.", "abolcd2e3f", "AB0ICD2E3F)"]
)
def test_a_code_is_read_however_it_was_copied(typed):
    assert credentials.read_code(typed) == "AB01CD2E3F"


def test_every_route_finds_a_table_by_a_sloppy_code(server):
    code = server.create()["code"]
    sloppy = quote(f"{code[:5]} - {code[5:]}.".lower().replace("0", "o"))

    assert server.http.get(f"/t/{sloppy}?utm_source=chat", follow_redirects=True).status_code == 200
    assert server.http.get(f"/api/tables/{sloppy}").json()["code"] == code
    assert server.connect(sloppy, server.join(sloppy, "Ben")).wait_state()["you"] == 1


def test_each_way_of_being_turned_away_has_its_own_code_and_says_what_to_do(server):
    def refusal(code, **body):
        answer = server.http.post(f"/api/tables/{code}/join", json={"name": "Late"} | body)
        assert re.search(r"\. [A-Z].*\.$", answer.json()["message"])
        return answer.status_code, answer.json()["code"]

    playing, _ = server.table()
    assert refusal(playing.code) == (409, "started")
    assert refusal(playing.code, name="player 1", watch=True) == (409, "name_taken")
    playing.do("configure", locked=True)
    assert refusal(playing.code, watch=True) == (403, "locked")
    assert refusal(server.create(bots=["easy"] * 5)["code"]) == (409, "full")
    assert refusal(server.create(password="x")["code"], password="y") == (403, "wrong_password")
    assert refusal("0000000000") == (404, "unknown_table")


def test_a_tables_key_keeps_its_secret_in_the_fragment(server):
    made = server.create()
    headers = {"Authorization": f"Bearer {made['token']}"}

    link = server.http.post(f"/api/tables/{made['code']}/key", headers=headers).json()

    address, secret = link["url"].split("#key=")
    assert address == made["url"]
    arrived = server.http.post(f"/api/tables/{made['code']}/arrive", json={"secret": secret})
    assert server.connect(made["code"], arrived.json()["token"]).wait_state()["you"] == 0


def test_with_lan_invites_carry_the_networks_address_even_from_localhost(new_server):
    server = new_server("--lan", "--host", "127.0.0.1")

    made = server.http.post(
        "/api/tables", json={"game": "arne", "name": "Ana"}, headers={"Host": "localhost:1"}
    )

    assert made.json()["url"].startswith(f"{server.url}/t/")
    assert f"Phones on this network can open {server.url}" in server.output
    assert "▀" in server.output


def test_the_home_networks_address_comes_before_those_of_containers_and_vpns():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("utun3", "10.8.0.2"),
        ("eth1", "169.254.7.7"),
        ("eth0", "10.0.0.9"),
        ("wlan0", "192.168.1.20"),
    ]

    assert likeliest_first(interfaces) == ["192.168.1.20", "10.0.0.9", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        ("localhost", "computer"),
        ("::1", "computer"),
        ("192.168.1.20", "network"),
        ("pi.local", "network"),
        ("example.org", "internet"),
    ],
)
def test_the_lobby_is_told_who_can_open_the_link(host, reach):
    assert reach_of(host) == reach
