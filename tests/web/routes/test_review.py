"""A match's review, its shared link, and finding one's own matches without naming a table."""

import pytest
from msgspec.structs import replace

from engine import games
from tests.support.past import bearer, listed, played, store
from tests.support.web_server import AS_ADMIN

pytestmark = pytest.mark.both_databases

GAME = games.names()[0]
ANA, BEN = bearer("token-0"), bearer("token-1")


def another_match(rows, n, **how):
    _, match, *players = listed(n, **how)
    return [replace(match, table_code=rows[0].code), *players]


async def status(web, path, headers, method="GET"):
    return (await web.http.request(method, f"/api/{path}", headers=headers)).status_code


async def test_a_review_is_guarded_like_the_record(tables, web):
    store(tables.database, rows := played(GAME, stop=40))
    host, _ = await tables.table(GAME)
    path, live = f"matches/{rows[1].id}/review", f"matches/{host.state['match']}"

    story = (await web.http.get(f"/api/{path}", headers=ANA)).json()

    assert [story["scores"][n]["version"] for n in (0, -1)] == [0, 40]
    assert {point["version"] for point in story["turning_points"]} <= set(range(1, 41))
    assert story["turning_points"]
    assert await status(web, path, AS_ADMIN) == 200
    assert [await status(web, path, each) for each in ({}, bearer(host.token))] == [403, 403]
    assert await status(web, f"{live}/review", bearer(host.token)) == 409
    assert await status(web, f"{live}/share", bearer(host.token), "POST") == 409


async def test_a_shared_link_opens_one_match_and_nothing_else_until_it_is_withdrawn(tables, web):
    rows = played(GAME, stop=10)
    store(tables.database, rows, another_match(rows, 1))
    code, match = rows[0].code, f"matches/{rows[1].id}"
    assert (await web.http.get(f"/api/{match}/share", headers=ANA)).json() == {"url": None}

    made = await web.post(f"/api/{match}/share", ANA)

    assert await web.post(f"/api/{match}/share", BEN) == made
    address, _, secret = made["url"].partition("#share=")
    assert address.endswith(f"/replay/{rows[1].id}")
    guest = bearer(secret)
    for part in ("", "/replay", "/views", "/review"):
        answer = await web.http.get(f"/api/{match}{part}", headers=guest)
        assert (answer.status_code, code in answer.text) == (200, False)
    for path in (f"matches/{1:016x}", f"tables/{code}/matches", f"tables/{code}/standings"):
        assert await status(web, path, guest) == 403
    for method in ("GET", "POST", "DELETE"):
        assert await status(web, f"{match}/share", guest, method) == 403

    assert await status(web, f"{match}/share", BEN, "DELETE") == 204

    assert await status(web, match, guest) == 403
    assert await web.post(f"/api/{match}/share", ANA) != made
    assert await status(web, f"admin/{match}", AS_ADMIN, "DELETE") == 204
    assert tables.rows("SELECT * FROM shares") == []


async def test_an_invitation_says_that_its_table_is_closed_and_not_only_locked(tables, web):
    (host,) = await tables.table(GAME, 1, start=False)
    await host.do("configure", locked=True)
    assert (await web.http.get(f"/api/tables/{host.code}")).json()["closed"] is False
    await host.do("close")
    assert (await web.http.get(f"/api/tables/{host.code}")).json()["closed"] is True
