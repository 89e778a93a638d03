"""The cookie on each kind of server, and without it."""

import pytest
from playwright.sync_api import expect

from tests.browser.people.steps import at_home_as, create, make_key, seated_as
from tests.browser.support.other_site import MEDDLE, other_site
from tests.browser.support.pages import HOME_NETWORK
from tests.browser.support.shell import button, from_menu
from tests.cluster.two_nodes import Cluster
from tests.support.nginx import Nginx


def pair(page, tv):
    tv.goto("/tv")
    expect(tv.locator(".tv-code")).not_to_be_empty()
    from_menu(page, "This table", "Show on a TV")
    page.get_by_label("Code on the TV").fill(tv.locator(".tv-code").inner_text())
    button(page, "Show").click()
    tv.wire.wait_state()


def test_a_start_on_an_empty_folder_makes_nobody_forget_who_they_are(visitors, new_server):
    server = new_server()
    page, tv = (visitors.page(url=server.url) for _ in range(2))
    create(page, "Ana")
    pair(page, tv)

    server.stop()
    kept = server.data_dir.rename(server.data_dir.with_name("kept"))
    server.start()
    expect(page.get_by_role("heading", name="No table here")).to_be_visible()
    page.reload()
    expect(button(page, "Try again")).to_be_visible()
    expect(tv.locator(".tv-code")).not_to_be_empty()
    server.stop()
    server.data_dir.rename(server.data_dir.with_name("empty"))
    kept.rename(server.data_dir)
    tv.wire.state = None
    server.start()

    # The page also looks again by itself, and then the button is gone.
    button(page, "Try again").evaluate_all("found => found[0]?.click()")
    seated_as(page, "Ana")
    tv.wire.wait_state()
    visitors.errors[:] = [error for error in visitors.errors if "net::ERR" not in error]


def test_behind_a_proxys_password_a_key_a_tv_and_a_shared_replay_work(visitors, server):
    nginx = Nginx()
    login = {"username": "club", "password": "sesame"}
    page, other = (
        visitors.page(url=nginx.origin, ignore_https_errors=True, http_credentials=login)
        for _ in range(2)
    )
    host, _ = server.table()
    host.do("end")
    route = f"/api/matches/{host.state['match']}/share"
    shared = server.http.post(route, headers={"X-Tablee-Token": host.token}).json()["url"]

    with nginx.at_root(server.port, host="$http_host").with_password(*login.values()):
        create(page, "Ana")
        pair(page, other)
        other.goto(shared.removeprefix(server.url))
        expect(other.locator(".table")).to_be_visible()
        other.goto(make_key(page))
        at_home_as(other, "Ana")
        for each in (page, other):
            each.goto("about:blank")


def test_without_the_cookie_a_guest_plays_in_that_tab(visitors, server):
    nginx = Nginx()
    page = visitors.page(url=nginx.origin, ignore_https_errors=True)
    with nginx.at_root(server.port, host="$http_host").adding("proxy_hide_header Set-Cookie;"):
        create(page, "Ana")
        page.reload()
        seated_as(page, "Ana")
        from_menu(page, "Me")
        expect(page.get_by_text("This browser blocks cookies")).to_be_visible()
        assert page.context.cookies() == []
        page.goto("about:blank")


def test_one_cookie_works_on_both_nodes(tmp_path, postgres, redis, visitors):
    with Cluster(tmp_path, postgres, [redis.url] * 2) as cluster:
        cluster.start()
        page = visitors.page(url=cluster.a.url)
        code = create(page, "Ana")
        page.goto(f"{cluster.b.url}/t/{code}")
        seated_as(page, "Ana")
        page.goto("about:blank")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(HOME_NETWORK, HOME_NETWORK), (HOME_NETWORK, "127.0.0.1"), ("127.0.0.1", "127.0.0.1")],
)
def test_another_site_cannot_act_connect_or_replace_the_cookie(visitors, server, ours, theirs):
    url = f"http://{ours}:{server.port}"
    page = visitors.page(url=url)
    code = create(page, "Ana")
    (before,) = page.context.cookies()

    with other_site() as port:
        page.goto(f"http://{theirs}:{port}/")
        assert page.evaluate(MEDDLE, [url, code]) in ("cross_site", "unknown_person")
    visitors.errors.clear()

    page.goto("/")
    me = page.evaluate("fetch('/api/me').then((answer) => answer.json())")
    assert (me["name"], me["has_key"], me["others"]) == ("Ana", False, [])
    assert [each["value"] for each in page.context.cookies()] == [before["value"]]
