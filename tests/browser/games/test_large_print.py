"""Large print, a browser's large font, zoom and forced colours, on the fullest tables."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.arne_player import card, perform
from tests.browser.support.checks import axe_faults, check_screen, layout_faults
from tests.browser.support.pages import resize
from tests.browser.support.shell import button
from tests.browser.support.stacked_server import CROWDED, LONG_NAMES

LARGE = {"memory": {"large_print": True}, "locale": "fr-FR"}
ZOOMED_TO_400 = {"width": 320, "height": 256}
PAGE_SCROLLS = "document.documentElement.scrollHeight > innerHeight"


@pytest.fixture(params=["arne", "rainbow"])
def player(request, server):
    """At a full table, with the turn."""
    if request.param == "arne":
        return server.deal(LONG_NAMES, **CROWDED)[0]
    won = ["blue 1, red 3 clover, yellow 2"] * 6
    return server.deal_rainbow(["red 1 leprechaun, red 1"] * 6, won)[0]


def set_browser_font(page, pixels):
    sizes = {"fontSizes": {"standard": pixels}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")


def heights(page, selectors):
    return [page.locator(each).first.bounding_box()["height"] for each in selectors]


def test_large_print_is_chosen_before_joining_and_kept_for_that_person_alone(server, visitors):
    made = server.create()
    host, guest = visitors.at_table(made["code"], made["token"]), visitors.page(locale="fr-FR")
    guest.goto(f"/t/{made['code']}")
    button(guest, "Gros caractères").click()
    expect(button(guest, "Gros caractères")).to_have_attribute("aria-pressed", "true")
    check_screen(guest)
    guest.get_by_role("textbox").fill("Mamie")
    guest.keyboard.press("Enter")
    guest.locator(".lobby").wait_for()
    guest.reload()
    expect(guest.locator(".lobby")).to_have_css("font-size", "22px")
    expect(host.locator(".lobby")).to_have_css("font-size", "16px")
    check_screen(guest)


def test_the_menus_switch_enlarges_cards_status_and_buttons(server, visitors):
    me, *_ = server.deal(LONG_NAMES, **CROWDED)
    page = visitors.at_table(me.code, me.token, "tablet")
    parts = [".ar-held .ar-card", ".status", ".ar-race b"]
    usual = heights(page, parts)
    button(page, "Menu").click()
    button(page, "My settings").click()
    page.get_by_role("switch", name="Large print").check()
    page.keyboard.press("Escape")
    assert all(now > 1.4 * then for now, then in zip(heights(page, parts), usual, strict=True))


def test_in_large_print_a_full_table_fits_a_phone_and_a_tablet(visitors, player):
    page = visitors.at_table(player.code, player.token, **LARGE)
    page.locator(".board button").first.wait_for()
    check_screen(page)
    for size in ("small phone", "tablet"):
        resize(page, size)
        assert not page.evaluate(PAGE_SCROLLS)


def test_in_large_print_a_card_reaches_a_row_that_was_scrolled_out_of_sight(server, visitors):
    me, *_ = server.deal(LONG_NAMES, **CROWDED)
    page = visitors.at_table(me.code, me.token, **LARGE)
    expect(page.locator('.ar-row[data-seat="0"]')).to_be_in_viewport(ratio=0.99)
    expect(page.locator('.ar-row[data-seat="5"]')).not_to_be_in_viewport()
    perform(page, [action for action in me.state["legal"] if action["kind"] == "crash"][-1])


def test_zoom_and_a_browser_font_of_200_percent_cut_nothing(visitors, player):
    page = visitors.at_table(player.code, player.token, locale="fr-FR")
    page.locator(".board button").first.wait_for()
    page.set_viewport_size(ZOOMED_TO_400)
    assert layout_faults(page) == []
    set_browser_font(page, 32)
    for size in ("small phone", "tablet", "desktop"):
        resize(page, size)
        assert layout_faults(page) == []
    assert axe_faults(page) == []


def test_the_way_in_holds_with_a_browser_font_of_200_percent(server, visitors):
    made = server.create()
    page = visitors.page(memory={"tables": [made]}, locale="fr-FR")
    for path, screen in (("/", ".home"), (f"/t/{made['code']}", ".lobby")):
        page.goto(path)
        page.locator(screen).wait_for()
        set_browser_font(page, 32)
        assert layout_faults(page) == []


def test_forced_colours_keep_colours_the_picked_card_and_the_turn_apart(server, visitors):
    me, other, *_ = server.deal(LONG_NAMES, **CROWDED)
    mine, theirs = (
        visitors.at_table(each.code, each.token, forced_colors="active") for each in (me, other)
    )

    def styles(found, name):
        return found.evaluate_all("(all, name) => all.map((e) => getComputedStyle(e)[name])", name)

    card(mine, "crash").click()
    assert len(set(styles(mine.locator(".ar-head .chip"), "backgroundColor"))) == 6
    [picked] = styles(card(mine, "crash").locator(".ar-card"), "boxShadow")
    assert picked not in styles(card(mine, "lock").locator(".ar-card"), "boxShadow")
    bars = [styles(page.locator(".bar"), "backgroundColor") for page in (mine, theirs)]
    assert bars[0] != bars[1]
