"""Where browsers differ: their age, translation, password managers, back-off and wake locks."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import is_awaited
from tests.browser.support.checks import check_screen
from tests.browser.support.pages import until
from tests.browser.support.shell import TwoPlayerMatch, from_menu

SAFARI_WAKE_LOCK = """
    window.locks = 0;
    let tapped = false;
    addEventListener("pointerup", () => { tapped = true; }, true);
    navigator.wakeLock.request = async () => {
        if (!tapped) throw new DOMException("", "NotAllowedError");
        locks++;
        return { released: false, release() {} };
    };
"""


@pytest.mark.parametrize(
    ("lacks", "path", "locale", "words"),
    [
        ("&", "/", "en", "too old"),
        ("&", "/tv", "en", "cast"),
        (":has", "/admin", "fr", "trop ancien"),
    ],
)
def test_an_old_browser_gets_a_plain_message(visitors, lacks, path, locale, words):
    page = visitors.page(locale=locale)
    page.add_init_script(f"CSS.supports = (feature) => !feature.includes('{lacks}')")
    page.goto(path)
    expect(page.get_by_role("main")).to_contain_text(words)
    expect(page.locator("input, button")).to_have_count(0)
    check_screen(page)


def test_a_browser_that_cannot_split_text_into_letters_plays(server, visitors):
    waiting = next(client for client in server.table("arne") if not is_awaited(client.state))
    page = visitors.page(memory={"tables": [{"code": waiting.code, "token": waiting.token}]})
    page.add_init_script("delete Intl.Segmenter")
    page.goto(f"/t/{waiting.code}")
    expect(page.locator(".status")).to_contain_text("Player")


def test_the_game_goes_on_in_a_page_that_the_browser_translates(plain_server, visitors):
    match = TwoPlayerMatch(plain_server, visitors.page())
    match.page.evaluate("document.documentElement.lang = 'es'")
    match.move.click()
    from_menu(match.page, "My settings")
    expect(match.page.get_by_role("dialog", name="My settings")).to_contain_text(
        "Tips for beginners"
    )


def test_no_players_field_invites_a_password_manager(new_server, visitors):
    server = new_server(server_password="sesame-sesame")
    made = server.create(server_password="sesame-sesame", password="ours")
    guest, host = (visitors.page(url=server.url, memory={"name": "Bo"}) for _ in range(2))
    guest.goto(f"/t/{made['code']}")
    host.goto("/")
    host.get_by_role("button", name="Play with friends").first.click()

    for page, password in ((guest, "ours"), (host, "sesame-sesame")):
        field = page.get_by_label("Password", exact=True)
        expect(field).to_have_css("-webkit-text-security", "disc")
        expect(page.locator("[type=password]")).to_have_count(0)
        field.fill(password)
        field.press("Enter")
        expect(page.locator(".lobby")).to_be_visible()


def test_no_socket_is_tried_until_the_server_answers_again(new_server, visitors):
    server = new_server()
    made = server.create()
    page = visitors.at_table(made["code"], made["token"], url=server.url)
    page.wait_for_load_state("networkidle")
    probes = []
    page.on("requestfailed", lambda request: probes.append(request))
    server.stop()
    until(page, lambda: len(probes) >= 3)
    assert len(page.wire.sockets) == 1

    page.wire.state = None
    server.start()
    page.wire.wait_state()
    assert len(page.wire.sockets) == 2


def test_a_wake_lock_refused_after_a_reload_is_taken_at_the_first_tap(plain_server, visitors):
    page = visitors.page()
    page.add_init_script(SAFARI_WAKE_LOCK)
    match = TwoPlayerMatch(plain_server, page)
    assert page.evaluate("locks") == 0
    match.status.click()
    match.status.click()
    assert page.evaluate("locks") == 1


def test_a_browser_that_cannot_vibrate_does_not_offer_to(plain_server, visitors):
    page = visitors.page()
    page.add_init_script("delete Navigator.prototype.vibrate")
    TwoPlayerMatch(plain_server, page)
    from_menu(page, "My settings")
    expect(page.get_by_role("switch", name="Sound", exact=True)).to_be_checked()
