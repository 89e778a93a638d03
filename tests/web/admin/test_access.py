"""Who gets into the console, and how they leave."""

import re
import sqlite3
import stat
from contextlib import closing

import pytest

from app.settings import Settings
from app.web.admin.token import provide_token
from engine import games
from tests.support.client import Client
from tests.support.past import admin_token, bearer
from tests.support.server import eventually

GAME = games.names()[0]
PAGES = ["matches", "matches/abc", "live", "live/0123456789", "overview", "upkeep"]


def sign_in(server, token=None, **headers):
    """The answer, and the headers that a browser would send from then on."""
    body = {"token": token or admin_token(server)}
    answer = server.http.post("/api/admin/session", json=body, headers=headers)
    server.http.cookies.clear()
    cookie = answer.headers.get("set-cookie", "").partition(";")[0]
    return answer, {"Cookie": cookie}


def watcher(server, code, token, **options):
    return Client(server.url, f"admin/{code}", token, **options)


def parting(client):
    client.wait_closed()
    return client.answers[None]["code"]


def admin_routes(server, player):
    """Each route of the console's API but signing in, aimed at this player's real table."""
    paths = server.http.get("/openapi.json").json()["paths"]
    return [
        (method, path.format(code=player.code, match_id=player.state["match"], person="a"))
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/api/admin") and (method, path) != ("post", "/api/admin/session")
    ]


def test_every_admin_route_refuses_a_stranger_and_a_player(server, admin):
    host, _ = server.table(GAME)
    routes, log = admin_routes(server, host), admin.get("log").json()
    assert len(routes) >= 12
    body = {"text": "hello", "name": "Player 0"}
    for headers in ({}, bearer(host.token), {"Cookie": f"tablee_admin={host.token}"}):
        for method, path in routes:
            answer = server.http.request(method, path, headers=headers, json=body)
            assert (answer.status_code, answer.json()["code"]) == (401, "not_admin"), path
        for page in PAGES:
            answer = server.http.get(f"/admin/{page}", headers=headers)
            assert answer.status_code == 303
            assert answer.headers["location"].startswith("/admin?next=")
    assert sign_in(server, host.token)[0].status_code == 401
    for token in (host.token, ""):
        refused = watcher(server, host.code, token)
        assert (parting(refused), refused.state) == ("not_admin", None)
    assert admin.get("log").json() == log


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_is_not_the_token(server):
    answer, browser = sign_in(server)
    flags = answer.headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=strict", "max-age=43200"} <= set(flags)
    assert "secure" not in flags
    assert "; Secure" in sign_in(server, Origin="https://cards.example")[0].headers["set-cookie"]
    assert admin_token(server) not in browser["Cookie"] + answer.text
    assert browser["Cookie"].partition("=")[2] not in str(
        server.rows("SELECT * FROM admin_sessions")
    )
    listing = server.http.get("/api/admin/matches", headers=browser)
    assert (listing.status_code, listing.headers["cache-control"]) == (200, "no-store")
    assert server.http.get("/admin/matches", headers=browser).status_code == 200


def test_with_a_cookie_every_change_needs_that_sessions_csrf_token(server):
    host, _ = server.table(GAME)
    (answer, browser), (other, _) = sign_in(server), sign_in(server)
    changes = [route for route in admin_routes(server, host) if route[0] != "get"]
    assert len(changes) >= 5
    for csrf in ({}, {"X-CSRF-Token": other.json()["csrf"]}):
        for method, path in changes:
            refused = server.http.request(method, path, headers=browser | csrf, json={})
            assert (refused.status_code, refused.json()["code"]) == (403, "cross_site"), path
    own = browser | {"X-CSRF-Token": answer.json()["csrf"]}
    assert server.http.post("/api/admin/notice", headers=own, json={"text": "x"}).status_code == 204


def test_a_cookie_opens_a_socket_only_from_our_own_pages_and_only_until_signing_out(server):
    code = server.create(GAME)["code"]
    answer, browser = sign_in(server)
    csrf = answer.json()["csrf"]
    for origin in ("http://elsewhere.example", "null", None):
        refused = watcher(server, code, csrf, origin=origin, additional_headers=browser)
        assert (parting(refused), refused.state) == ("cross_site", None)
    ours = watcher(server, code, csrf, origin=server.url, additional_headers=browser)
    ours.wait_state()

    gone = server.http.delete("/api/admin/session", headers=browser | {"X-CSRF-Token": csrf})

    assert "Max-Age=0" in gone.headers["set-cookie"]
    assert server.http.get("/api/admin/matches", headers=browser).status_code == 401
    assert parting(ours) == "not_admin"


def test_the_server_ends_a_session_that_is_too_old_whatever_the_browser_does(server):
    _, browser = sign_in(server)
    with closing(sqlite3.connect(server.data_dir / "tablee.db")) as database, database:
        database.execute("UPDATE admin_sessions SET expires_at = expires_at - 12 * 3600 * 1000")
    assert server.http.get("/api/admin/matches", headers=browser).status_code == 401


def test_start_up_says_where_the_token_is_and_never_what(server):
    path = server.data_dir / "admin-token"
    assert eventually(lambda: str(path) in server.output)
    assert admin_token(server) not in server.output
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("setting", [None, " "])
def test_each_folder_gets_its_own_token_and_keeps_it(tmp_path, setting):
    def token(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        provide_token(settings := Settings(data_dir=tmp_path / folder, admin_token=setting))
        return settings.admin_token.get_secret_value()

    assert token("a") == token("a") != token("b")
    assert re.fullmatch(r"[\w-]{43}", token("a"))


def test_a_new_token_ends_sessions_and_wrong_ones_are_limited_wherever_tried(new_server):
    server = new_server(admin_token="the first", public_url="http://cards.example/play")
    answer, browser = sign_in(server, "the first")
    assert "Path=/play;" in answer.headers["set-cookie"]
    assert server.http.get("/play/admin/live").headers["location"] == "/play/admin?next=live"
    assert not (server.data_dir / "admin-token").exists()
    server.kill()
    server = new_server(admin_token="the second", rate_limits="on")
    assert server.http.get("/api/admin/matches", headers=browser).status_code == 401
    host, _ = server.table(GAME)
    host.do("end")
    record = f"/api/matches/{host.state['match']}"

    def status(path, token):
        return server.http.get(path, headers=bearer(token)).status_code

    answer, browser = sign_in(server, "the second")
    for _ in range(5):
        assert status(record, "the second") == 200
        assert status(record, "guess") == 403
        assert parting(watcher(server, host.code, "guess")) == "not_admin"
    assert status(record, "the second") == 429
    assert parting(watcher(server, host.code, "the second")) == "too_fast"

    for _ in range(5):
        assert status("/api/admin/matches", "the second") == 200
        assert sign_in(server, "guess")[0].status_code == 401
        assert status("/metrics", "guess") == 401
    assert sign_in(server, "the second")[0].status_code == 429

    assert status(record, host.token) == 200
    assert server.http.get("/api/admin/matches", headers=browser).status_code == 200


@pytest.mark.parametrize("settings", [{}, {"admin_token": "chosen"}])
def test_secrets_that_no_longer_work_never_lock_the_admin_out(new_server, settings):
    server = new_server(rate_limits="on", **settings)
    token = settings.get("admin_token") or admin_token(server)
    host, _ = server.table(GAME)
    host.do("end")
    record = f"/api/matches/{host.state['match']}"
    link = server.http.post(f"{record}/share", headers=bearer(host.token)).json()["url"]
    server.http.delete(f"{record}/share", headers=bearer(host.token))
    csrf_without_cookie = sign_in(server, token)[0].json()["csrf"]

    for _ in range(11):
        for secret in (link.partition("#share=")[2], server.create(GAME)["token"]):
            assert server.http.get(record, headers=bearer(secret)).status_code == 403
        assert parting(watcher(server, host.code, csrf_without_cookie)) == "not_admin"

    assert sign_in(server, token)[0].status_code == 201
    assert server.http.get(record, headers=bearer(token)).status_code == 200
    watcher(server, host.code, token).wait_state()
