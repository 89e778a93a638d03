"""A browser, and a server that is behind a proxy or being restarted."""

from importlib.metadata import version

from playwright.sync_api import expect

from tests.browser.support.plain_server import PlainServer
from tests.browser.support.shell import NO_HURRY, TwoPlayerMatch, button
from tests.support.nginx import Nginx
from tests.support.server import eventually


def test_behind_nginx_at_a_sub_path_with_tls(visitors, new_server):
    nginx = Nginx()
    site = f"{nginx.origin}/cards"
    server = new_server(public_url=site, trusted_proxies="127.0.0.1", server_password="sesame")
    host, guest = (visitors.page(url=nginx.origin, ignore_https_errors=True) for _ in range(2))

    with nginx.before(server.port):
        host.goto("/cards")
        host.get_by_label("Your name").fill("Ana")
        button(host, "Play with friends").first.click()
        host.get_by_label("Password", exact=True).fill("sesame")
        button(host.get_by_role("dialog"), "Continue").click()
        code = host.wire.wait_state()["table"]["code"]
        invite = host.request.get(f"{site}/api/tables/{code}").json()["url"]
        assert invite == host.url == f"{site}/t/{code}"

        guest.goto(invite)
        guest.get_by_label("Your name").fill("Ben")
        button(guest, "Join").click()
        host.wire.wait_state(lambda state: len(state["seats"]) == 2)
        button(host, "Start").click()
        guest.locator(".table").wait_for()
        assert host.wire.sockets[0].url == f"{site.replace('https', 'wss')}/ws/{code}"
        guest.goto("about:blank")
        host.goto("/cards/")
        expect(host.get_by_text("Playing as Ana")).to_be_visible()
        host.goto("about:blank")
        asked = (nginx.folder / "access.log").read_text()

    # The other common set-up, in which the proxy takes the prefix off.
    with nginx.before(server.port, strip=True):
        for path in ("/cards", "/cards/"):
            host.goto(path)
            expect(host.get_by_text("Playing as Ana")).to_be_visible()
        guest.goto(invite)
        guest.locator(".table").wait_for()
        for page in (host, guest):
            page.goto("about:blank")
        asked += (nginx.folder / "access.log").read_text()

    assert '" 404 ' not in asked
    cookies = [cookie for page in (host, guest) for cookie in page.context.cookies()]
    assert [(each["path"], each["secure"]) for each in cookies] == [("/cards", True)] * 2
    assert not any(secret in asked for secret in (*(each["value"] for each in cookies), "sesame"))


def test_behind_a_proxy_that_drops_upgrade_the_page_says_so_until_that_is_mended(
    visitors, new_server
):
    nginx = Nginx()
    server = new_server(public_url=f"{nginx.origin}/cards")
    page = visitors.page(url=nginx.origin, ignore_https_errors=True)

    with nginx.before(server.port, upgrade=False):
        page.goto("/cards")
        page.get_by_label("Your name").fill("Ana")
        button(page, "Play with friends").first.click()
        expect(page.get_by_role("alert").filter(has_text="WebSocket")).to_be_visible()
    with nginx.before(server.port):
        expect(button(page, "Start")).to_be_visible()
        page.goto("about:blank")

    visitors.errors[:] = [error for error in visitors.errors if "WebSocket" not in error]


def test_the_invitation_is_the_hosts_own_address_though_the_proxy_changes_host(visitors, server):
    nginx = Nginx()
    page = visitors.page(url=nginx.origin, ignore_https_errors=True)

    with nginx.at_root(server.port, host="127.0.0.1"):
        page.goto("/")
        page.get_by_label("Your name").fill("Ana")
        button(page, "Play with friends").first.click()
        code = page.wire.wait_state()["table"]["code"]
        expect(page.locator(".invitation input")).to_have_value(f"{nginx.origin}/t/{code}")
        page.goto("about:blank")


def test_the_console_shows_the_version_and_the_last_backup(visitors, new_server):
    server = new_server(admin_token="sesame")
    page = visitors.page(url=server.url)
    assert page.request.post("/api/admin/session", data={"token": "sesame"}).ok
    page.goto("/admin/upkeep")
    expect(page.get_by_role("heading", name=f"Tablée {version('tablee')}")).to_be_visible()
    expect(page.get_by_text("Last backup:")).to_have_count(0)

    server.create()
    server.stop()
    server.start()
    eventually(lambda: "Backed up" in server.output)
    page.reload()

    expect(page.get_by_text("Last backup:")).to_be_visible()


def test_after_sigterm_the_page_comes_back_by_itself_with_its_whole_turn(visitors, new_server):
    server = new_server(kind=PlainServer)
    page = visitors.page(url=server.url)
    duel = TwoPlayerMatch(server, page, NO_HURRY | {"turn_ms": 600_000})
    page.evaluate("window.neverReloaded = true")

    assert server.stop() == 0
    expect(duel.status).to_have_text("Reconnecting…")
    assert page.wire.received[-1]["code"] == "restarting"
    page.wire.state = None
    server.start()
    page.wire.wait_state()
    server.connect(duel.code, duel.ben.token)

    state = page.wire.wait_state(lambda state: not state["paused"])
    assert (state["you"], state["version"], state["timer"]["left_ms"] >= 600_000) == (0, 0, True)
    duel.move.click()
    page.wire.wait_state(lambda state: state["version"] > 0)
    assert page.evaluate("window.neverReloaded")
    visitors.errors[:] = [error for error in visitors.errors if "WebSocket" not in error]
