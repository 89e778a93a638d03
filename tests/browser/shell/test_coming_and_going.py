"""Reloading, losing the connection, changing device, and meeting a newer server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.pages import until
from tests.browser.support.plain_server import PlainServer
from tests.browser.support.shell import SocketProxy, TwoPlayerMatch, button, from_menu, toast

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); },
});"""
SLEEP_TWO_MINUTES = """() => {
    const now = Date.now;
    Date.now = () => now() + 120_000;
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def shows_the_present(duel):
    """The page has caught up with a move that it missed."""
    expect(duel.status).to_have_text(re.compile(r"Version [1-9]"))


def test_a_phone_that_slept_with_no_close_frame_wakes_in_its_seat(visitors, plain_server):
    page = visitors.page(routed=True)
    line = SocketProxy(page)
    duel = TwoPlayerMatch(plain_server, page)
    line.lose()
    duel.move_without_page()
    expect(duel.status).to_have_text("Version 0")

    page.evaluate(SLEEP_TWO_MINUTES)
    # Sooner than the silence alone would have been noticed.
    expect(duel.status).to_have_text(re.compile(r"Version [1-9]"), timeout=10_000)
    assert len(line.sockets) == 2


def test_a_move_whose_answer_was_lost_is_sent_again_and_counts_once(visitors, plain_server):
    page = visitors.page(routed=True)
    line = SocketProxy(page)
    duel = TwoPlayerMatch(plain_server, page)
    line.lose(outward=False)
    duel.move.click()
    line.acts(1)
    duel.ben.wait_state(lambda state: state["version"] > 0)
    line.sockets[-1].close()

    first, again = line.acts(2)
    assert again == {key: first[key] for key in ("type", "id", "action")}
    shows_the_present(duel)
    expect(page.locator(".toast.bad")).to_have_count(0)


def test_a_restart_shows_a_quiet_reconnecting_and_heals(visitors, new_server):
    server = new_server(kind=PlainServer)
    page = visitors.page(url=server.url)
    duel = TwoPlayerMatch(server, page)
    server.kill()
    expect(duel.status).to_have_text("Reconnecting…")
    server.start()
    expect(duel.status).to_have_text("Version 0")
    duel.move.click()
    shows_the_present(duel)
    visitors.errors[:] = [error for error in visitors.errors if "WebSocket" not in error]


def test_closing_the_older_of_two_tabs_leaves_the_player_present(visitors, plain_server):
    older = visitors.page()
    duel = TwoPlayerMatch(plain_server, older)
    duel.ana.close()
    newer = older.context.new_page()
    newer.goto(f"/t/{duel.code}")
    expect(button(newer, "Move 0")).to_be_visible()
    older.close()

    button(newer, "Move 0").click()
    duel.ben.wait_state(lambda state: state["version"] > 0)
    states = [frame for frame in duel.ben.frames if frame.get("status") == "playing"]
    assert states[-1]["seats"][0]["connected"]
    assert len(older.wire.sockets) == 1


def test_back_returns_to_the_present_with_working_controls(visitors, plain_server):
    page = visitors.page()
    duel = TwoPlayerMatch(plain_server, page)
    page.goto("/")
    duel.move_without_page()
    page.go_back()
    shows_the_present(duel)
    from_menu(page, "Pause")
    duel.ben.wait_state(lambda state: state["paused"] == "host")


def test_with_storage_blocked_a_seat_still_outlasts_a_reload(visitors):
    page = visitors.page()
    page.add_init_script(BLOCK_STORAGE)
    page.goto("/")
    page.get_by_label("Your name").fill("Zoé")
    button(page, "Play with friends").first.click()
    expect(page.get_by_text("you · host")).to_be_visible()
    page.reload()
    expect(page.get_by_text("you · host")).to_be_visible()


def test_someone_whose_storage_was_wiped_gets_their_seat_back_from_the_host(visitors, plain_server):
    host = visitors.page()
    duel = TwoPlayerMatch(plain_server, host)
    hand = duel.ben.state["view"]["private"]
    duel.ben.close()
    duel.ana.wait_state(lambda state: not state["seats"][1]["connected"])

    page = visitors.page()
    page.goto(f"/t/{duel.code}")
    page.get_by_label("Your name").fill("Ben")
    button(page, "That’s me: ask for my seat back").click()
    expect(page.locator(".banner")).to_contain_text("Tell Ana that yours is request 3")
    assert page.wire.wait_state()["view"]["private"] is None

    button(host, "Hand it back").click()
    expect(toast(host, "handed Ben’s seat to a new device")).to_be_visible()
    assert page.wire.wait_state(lambda state: state["you"] == 1)["view"]["private"] == hand
    expect(page.locator(".banner")).to_have_count(0)


def test_leaving_a_lobby_frees_the_seat_and_goes_home(visitors, server):
    host, guest = server.table(start=False)
    page = visitors.at_table(guest.code, guest.token)
    from_menu(page, "Leave the table")
    button(page.get_by_role("dialog", name="Leave the table"), "Leave the table").click()
    expect(page.get_by_text("Playing as Player 1")).to_be_visible()
    host.wait_state(lambda state: len(state["seats"]) == 1)


def serve_an_old_build(page, times):
    def age(route):
        script = route.fetch().text().replace("facts.build", '"old"')
        route.fulfill(
            body=script, content_type="text/javascript", headers={"cache-control": "no-store"}
        )

    loads = []
    page.route("**/shell/main.js", age, times=times)
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    return loads


def test_after_an_upgrade_the_page_reloads_once_into_the_same_seat(visitors, plain_server):
    page = visitors.page()
    loads = serve_an_old_build(page, times=1)
    TwoPlayerMatch(plain_server, page)
    assert (len(loads), page.wire.wait_state()["you"]) == (2, 0)


def test_a_reload_that_does_not_help_is_not_repeated(visitors, server):
    table = server.create()
    page = visitors.page(memory={"tables": [table]})
    loads = serve_an_old_build(page, times=2)
    page.goto(table["url"])
    expect(page.get_by_text("The server is being updated")).to_be_visible()
    assert len(loads) == 2
    button(page, "Try again").click()
    until(page, lambda: page.wire.state)


@pytest.mark.parametrize("screen", ["home", "invitation", "table"])
def test_a_game_that_fails_to_load_is_logged_and_the_player_is_told(visitors, server, screen):
    table = server.create("arne")
    page = visitors.page(memory={"tables": [table] if screen == "table" else []})
    broken = {"body": "throw new Error('a slip in the board')", "content_type": "text/javascript"}
    page.route("**/arne/game.js", lambda route: route.fulfill(**broken))

    page.goto("/" if screen == "home" else table["url"])
    if screen != "table":
        page.get_by_label("Your name").fill("Zoé")
        button(page, "Play with friends" if screen == "home" else "Join").first.click()

    expect(page.get_by_text("The game could not be loaded")).to_be_visible()
    assert any("a slip in the board" in line for line in visitors.errors)
    visitors.errors.clear()
    page.unroute("**/arne/game.js")
    button(page, "Try again").click()
    expect(page.locator(".lobby")).to_be_visible()
