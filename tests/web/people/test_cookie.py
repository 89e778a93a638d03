"""The cookie that identifies a device: how it is set, and who may use it."""

import pytest

from app.web.people.device import COOKIE
from tests.support.past import bearer
from tests.support.web_server import WebServer


async def test_creating_a_table_sets_a_lasting_cookie_of_which_only_a_hash_is_stored(
    tables, device
):
    ana = device()

    answer = await ana.call("POST", "tables", game="arne", name="Ana")

    secret, *attributes = answer.headers["set-cookie"].split("; ")
    assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"}
    stored = [tables.rows(f"SELECT * FROM {each}") for each in ("devices", "credentials")]
    assert secret.partition("=")[2] not in str(stored)
    me = await ana.get("me")
    assert (me["name"], [each["code"] for each in me["tables"]]) == ("Ana", [answer.json()["code"]])
    assert await ana.member_at(answer.json()["code"]) == 0


async def test_the_cookie_is_secure_and_scoped_under_an_https_sub_path(tables, device):
    async with WebServer(tables, public_url="https://cards.example/cards") as web:
        headers = {"Host": "cards.example", "Origin": "https://cards.example"}
        body = {"game": "arne", "name": "Ana"}
        answer = await web.http.post("/cards/api/tables", headers=headers, json=body)

    assert {"Secure", "Path=/cards"} <= set(answer.headers["set-cookie"].split("; "))


async def test_a_cookie_that_the_server_does_not_know_is_neither_cleared_nor_replaced(device):
    ana = device()
    ana.http.cookies.set(COOKIE, "from-another-database", "127.0.0.1")

    assert (await ana.get("me"))["code"] == "unknown_person"
    await ana.create()

    assert list(ana.http.cookies.values()) == ["from-another-database"]
    assert (await ana.get("me"))["name"] == "Ana"


async def test_a_program_gets_no_cookie_and_its_token_opens_no_person(tables, web, device):
    made = await device().create()

    await web.join(made["code"], "Dice")

    assert (list(web.http.cookies), tables.rows("SELECT name FROM people")) == ([], [("Ana",)])
    for method, path in (("GET", "/api/me"), ("POST", "/api/me/key")):
        answer = await web.http.request(method, path, headers=bearer(made["token"]))
        assert answer.status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
async def test_another_site_can_neither_act_for_someone_nor_open_their_socket(device, headers):
    ana = device()
    made = await ana.create()
    code, person = made["code"], made["person"]

    for method, path in (("POST", "me/key"), ("DELETE", "me"), ("POST", f"tables/{code}/key")):
        assert (await ana.call(method, path, person, headers)).json()["code"] == "cross_site"
    if origin := headers.get("Origin"):
        assert await ana.member_at(code, origin=origin, person=person) == "cross_site"


async def test_a_form_on_another_site_cannot_give_a_browser_a_new_cookie(web):
    headers = {"Origin": "http://elsewhere.example", "Content-Type": "text/plain"}

    answer = await web.http.post(
        "/api/tables", headers=headers, content='{"game": "arne", "name": "Ana"}'
    )

    assert (answer.status_code, "set-cookie" in answer.headers) == (422, False)


async def test_it_works_behind_a_proxy_that_changes_host_and_asks_for_a_password(device):
    ana = device()
    ana.origin, ana.http.auth = "http://tablee.lan", ("family", "sesame")

    made = await ana.create()

    assert await ana.member_at(made["code"]) == 0
    assert "#key=" in (await ana.post("me/key"))["url"]
    own_header = {"X-Tablee-Token": made["token"]}
    ana.http.cookies.clear()
    assert (await ana.call("GET", f"tables/{made['code']}/here", headers=own_header)).is_success
