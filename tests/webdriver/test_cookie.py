"""Firefox and WebKit keep the cookie on each kind of server, and keep it from other sites."""

import socket

import pytest

from tests.browser.support.other_site import MEDDLE, other_site
from tests.cluster.two_nodes import Cluster
from tests.support.nginx import Nginx
from tests.webdriver.browsers import Firefox, WebKit
from tests.webdriver.test_matches import Page


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def browser(request):
    with request.param() as driver, driver.browser() as browser:
        yield browser


def create(browser, home):
    """Ana creates a table, and keeps her seat through a reload. Returns its code."""
    page = Page(browser, home)
    page.find("[name=player]").clear()
    page.find("[name=player]").send_keys("Ana")
    page.click("[name=create]")
    page.wait_text(".people", "you · host")
    browser.refresh()
    page.wait_text(".people", "you · host")
    return browser.current_url.rpartition("/")[2]


def returns(browser, site, code):
    browser.execute_script("localStorage.clear()")
    Page(browser, f"{site}/").wait_text(".who", "Ana")
    Page(browser, f"{site}/t/{code}").wait_text(".people", "you · host")
    browser.get("about:blank")


def test_on_plain_http_by_the_computers_name_and_against_another_site(browser, new_server):
    """WebKit has no setting for host names, so this takes one that the system already resolves."""
    name = socket.gethostname()
    if socket.gethostbyname(name) != "127.0.0.1":
        pytest.skip("this computer's name does not resolve to 127.0.0.1")
    site = f"http://{name}:{new_server().port}"
    code = create(browser, site)
    assert not browser.execute_script("return isSecureContext")

    with other_site() as port:
        for host in (name, "127.0.0.1"):
            browser.get(f"http://{host}:{port}/")
            refusal = browser.execute_script(f"return ({MEDDLE})(arguments)", site, code)
            assert refusal in ("cross_site", "unknown_person")

    browser.get(site)
    me = browser.execute_script("return fetch('/api/me').then((answer) => answer.json())")
    assert (me["name"], me["has_key"], me["others"]) == ("Ana", False, [])
    returns(browser, site, code)


def test_under_a_sub_path_behind_a_proxys_password(browser, new_server):
    nginx = Nginx()
    site = f"{nginx.origin}/cards"
    server = new_server(public_url=site, trusted_proxies="127.0.0.1")
    # WebKit does not send the password with a socket's handshake: see docs/browsers.md.
    on_sockets = browser.name == "firefox"
    with nginx.before(server.port).with_password("club", "sesame", on_sockets=on_sockets):
        browser.get(f"{site}/".replace("//", "//club:sesame@"))
        returns(browser, site, create(browser, f"{site}/"))


def test_across_nodes(browser, tmp_path, postgres, redis):
    with Cluster(tmp_path, postgres, [redis.url] * 2) as cluster:
        cluster.start()
        returns(browser, cluster.b.url, create(browser, cluster.a.url))


def test_with_every_cookie_blocked_a_guest_plays_in_that_tab(new_server):
    blocked = {"network.cookie.cookieBehavior": 2}
    with Firefox() as driver, driver.browser(**blocked) as browser:
        create(browser, new_server().url)
        assert browser.get_cookies() == []
