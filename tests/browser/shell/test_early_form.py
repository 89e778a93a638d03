"""The first screens, which the server draws, on a line so slow that the modules have not come."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.checks import check_screen
from tests.browser.support.pages import until
from tests.browser.support.shell import button, names


def without_modules(page, url):
    """Opens the page, and returns the function that lets its modules arrive."""
    held = []
    page.route("**/shell/main.js", lambda route: held.append(route))
    page.goto(url, wait_until="domcontentloaded")
    return lambda: until(page, lambda: held)[0].continue_()


def test_a_double_tap_on_join_before_the_modules_come_takes_one_seat(visitors, server):
    page = visitors.page()
    arrive = without_modules(page, server.create(name="<b>Ana</b>")["url"])
    expect(page.get_by_text("<b>Ana</b> is at the table.")).to_be_visible()
    page.get_by_label("Your name").fill("Zoé")
    page.get_by_role("switch").uncheck()
    button(page, "Join").dblclick()

    arrive()

    state = page.wire.wait_state()
    assert (names(state), state["seats"][1]["new"]) == (["<b>Ana</b>", "Zoé"], False)


@pytest.mark.parametrize("size", ["small phone", "desktop"])
def test_modules_that_come_while_a_guest_types_move_nothing(visitors, server, size):
    page = visitors.page(size)
    arrive = without_modules(page, server.create()["url"])
    page.get_by_label("Your name").press_sequentially("Zo")
    place = button(page, "Join").bounding_box()
    check_screen(page)

    arrive()

    expect(button(page, "Language")).to_be_visible()
    assert button(page, "Join").bounding_box() == place
    page.keyboard.type("e\n")
    assert names(page.wire.wait_state()) == ["Ana", "Zoe"]


@pytest.mark.parametrize("size", ["small phone", "desktop"])
def test_the_home_page_holds_still_and_keeps_the_last_tap(visitors, size):
    page = visitors.page(size)
    arrive = without_modules(page, "/")
    arne, rainbow = (page.get_by_role("region", name=game) for game in ("ARNE", "Rainbow"))
    button(arne, "Play with friends").click()
    button(rainbow, "Play against bots").click()
    place = button(rainbow, "Play against bots").bounding_box()
    scrolled = page.evaluate("scrollY")
    check_screen(page)

    arrive()

    expect(page.get_by_role("dialog").get_by_label("Your name")).to_be_focused()
    page.evaluate(f"scrollTo(0, {scrolled})")
    assert rainbow.locator("[name=bots]").bounding_box() == place
    page.keyboard.type("Zoé\n")
    state = page.wire.wait_state()
    assert (state["table"]["game"], names(state)[0], len(state["seats"])) == ("rainbow", "Zoé", 3)


def test_a_latecomer_with_a_password_keeps_their_tap_on_just_watch(visitors, server):
    table = server.create(bots=["easy"], password="sesame")
    server.connect(table["code"], table["token"]).do("start")
    page = visitors.page(memory={"name": "Zoé", "large_print": True, "played.arne": True})
    arrive = without_modules(page, table["url"])
    expect(page.get_by_text("The match has started")).to_be_visible()
    expect(button(page, "Play the next match")).to_be_visible()
    expect(page.get_by_role("switch")).not_to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-large-print", "")
    page.get_by_label("Password").fill("sesame")
    button(page, "Just watch").click()

    arrive()

    (watcher,) = page.wire.wait_state()["table"]["spectators"]
    assert (watcher["name"], watcher["wants_seat"]) == ("Zoé", False)


def test_typing_takes_back_a_tap_so_that_nobody_joins_with_half_a_name(visitors, server):
    page = visitors.page()
    arrive = without_modules(page, server.create()["url"])
    button(page, "Join").click()
    page.get_by_label("Your name").press_sequentially("Zo")

    arrive()

    expect(button(page, "Language")).to_be_visible()
    page.keyboard.type("e\n")
    assert names(page.wire.wait_state()) == ["Ana", "Zoe"]


def test_a_member_is_not_asked_to_join(visitors, server):
    table = server.create()
    page = visitors.page(memory={"tables": [{"code": table["code"], "token": table["token"]}]})
    arrive = without_modules(page, table["url"])
    assert button(page, "Join").count() == 0

    arrive()

    expect(button(page, "Start")).to_be_visible()
